"""The marks and the open questions, as pure functions of plain data. Nothing here reads or writes a file.

people -> decisions and lateness -> work -> final -> cells -> changes
"""
