"""One whole grade of one file, for any assignment: its cases, its score and its feedback."""
