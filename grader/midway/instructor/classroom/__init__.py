"""The commands `midway class` and `midway explain`.

    hand-ins, only ever added ─┐
    decisions ─────────────────┼─> marks and open questions ─> tables, uploads, pages
    rubric, grades, export ────┘

submitter  A name in a download.
row        A student's line in the gradebook.
person     Whoever gets a mark: the submitters and the row that are one student.
decision   A cell of an adjustments file.
question   Something that only the instructor can settle. It stands until a row of an adjustments file answers it.

Each of reports/, folder/, marks/ and sites/ imports only those after it. Only sites/ asks which site it deals with.
"""
