"""The two ways in which a command can fail. Neither is ever a student's zero."""


class InputError(ValueError):
    """Something that the user can put right. Its message names the cause, and is printed without a traceback."""


class GraderFault(Exception):
    """Something is wrong on the grader's side, so there is no grade."""


class BusyMachine(GraderFault):
    """The submission was given too little of the processor to be judged."""
