"""midway desk: the class's pages in a browser, with a form wherever there is something to decide.

    server -> pages, student, repairs, transfers -> site -> forms, evidence -> state

The main thread does all that is slow: it grades, and writes the folder's reports. The server's threads read the marks
from memory, and append each decision to the marker's log at once.
"""
