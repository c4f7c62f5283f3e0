"""The tables, uploads and pages of a run. They only read the marks."""
