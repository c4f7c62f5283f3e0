"""The marks and the open questions, as pure functions of plain data. Nothing here reads or writes a file.

    submitters -> people -> decisions -> lateness -> work -> final -> questions -> term

`deciding` and `sheets` make new decisions. `cells` works out an upload, and `changes` compares two runs.
"""
