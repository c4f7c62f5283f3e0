"""The commands `midway class`, `midway decide` and `midway explain`.

    midway decide ───────┬─> decisions/NAME.jsonl ─┐
    a sheet's new cells ─┘                         ├─> marks and questions ─> tables and pages
    hand-ins, rubric, saved grades ────────────────┘            └─ with a fresh export ─> an upload

submitter  A name in a download.
row        A student's line in the gradebook.
person     Whoever gets a mark: the submitters and the row that are one student.
decision   A record of what a marker decided about one field for one person. It is never edited.
sheet      An adjustments*.csv file, which is a way to make many decisions at once.
question   Something that only a marker can settle. It stands until a decision answers it.

Each of reports/, folder/, marks/ and sites/ imports only those after it. Only sites/ asks which site it deals with.
"""
