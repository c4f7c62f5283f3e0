"""An instructor's choices: the rubric, the late rule, dates, and the files of their own problems."""
