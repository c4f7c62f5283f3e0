"""How the standard library differs between the places where a file is graded.

Those are Python 3.10 to 3.14 on Linux, macOS and Windows, and Python 3.14 in WebAssembly.
"""

# Modules that one of those places lacks, or cannot use.
VARIES_BY_PYTHON = frozenset(
    """
    aifc asynchat asyncore audioop binhex cgi cgitb chunk crypt distutils imghdr imp lib2to3 mailcap msilib nis
    nntplib ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib uu xdrlib
    annotationlib compression concurrent.interpreters string.templatelib tomllib
    antigravity bz2 ctypes curses dbm ensurepip fcntl grp idlelib lzma mmap msvcrt multiprocessing nt posix pty pwd
    readline resource ssl syslog termios tkinter tty turtle turtledemo venv winreg winsound zoneinfo
    _bz2 _ctypes _curses _hashlib _lzma _multiprocessing _posixshmem _posixsubprocess _ssl _tkinter _uuid _winapi
    """.split()  # noqa: SIM905
)

# The modules that a search might really use, with the names that each Python 3.x added to them.
# Any other name that is missing from one of these is the student's mistake.
ADDED: dict[str, dict[int, str]] = {
    "abc": {},
    "bisect": {},
    "collections": {},
    "contextlib": {11: "chdir"},
    "copy": {13: "replace"},
    "dataclasses": {},
    "datetime": {11: "UTC"},
    "decimal": {14: "IEEEContext IEEE_CONTEXT_MAX_BITS"},
    "enum": {
        11: "CONFORM CONTINUOUS EJECT EnumCheck EnumType FlagBoundary KEEP NAMED_FLAGS ReprEnum STRICT StrEnum UNIQUE "
        "global_enum member nonmember property verify",
        13: "EnumDict",
    },
    "fractions": {},
    "functools": {14: "Placeholder"},
    "heapq": {14: "heapify_max heappop_max heappush_max heappushpop_max heapreplace_max"},
    "itertools": {12: "batched"},
    "json": {},
    "logging": {11: "getLevelNamesMapping", 12: "getHandlerByName getHandlerNames"},
    "math": {11: "cbrt exp2", 12: "sumprod", 13: "fma"},
    "numbers": {},
    "operator": {11: "call", 14: "is_none is_not_none"},
    "pprint": {},
    "queue": {13: "ShutDown"},
    "random": {12: "binomialvariate"},
    "re": {11: "NOFLAG", 13: "PatternError"},
    "solvers": {},
    "statistics": {13: "kde kde_random"},
    "sys": {},
    "time": {},
    "types": {12: "get_original_bases", 13: "CapsuleType"},
    "typing": {
        11: "LiteralString Never NotRequired Required Self TypeVarTuple Unpack assert_never assert_type "
        "clear_overloads dataclass_transform get_overloads reveal_type",
        12: "TypeAliasType override",
        13: "NoDefault ReadOnly TypeIs get_protocol_members is_protocol",
        14: "evaluate_forward_ref",
    },
    "warnings": {13: "deprecated"},
}


def varies_by_python(module: str) -> bool:
    return module in VARIES_BY_PYTHON or module.partition(".")[0] in VARIES_BY_PYTHON


def added_after(minor: int, module: str) -> set[str]:
    return {name for since, names in ADDED.get(module, {}).items() if since > minor for name in names.split()}


def may_exist_elsewhere(module: str, name: str) -> bool:
    return module not in ADDED or name in added_after(10, module)
