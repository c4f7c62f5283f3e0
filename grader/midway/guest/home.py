"""Where a graded file is told that it is: the same on every machine, and as deep as a real kit."""

HOME = "/home/student"
FOLDER = f"{HOME}/courses/ai/kit/starter"
ENVIRONMENT = {
    "HOME": HOME,
    "USERPROFILE": HOME,
    "USER": "student",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "LC_ALL": "C",  # any other locale may map an archive of hundreds of MB
}
