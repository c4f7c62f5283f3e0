"""The cases, the judge and the feedback. Your pytest run and the instructor's grader share them."""
