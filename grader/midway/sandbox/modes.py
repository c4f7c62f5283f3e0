"""The ways in which a submission's process can be run.

kernel  Linux's Landlock and seccomp.
nobody  The same, as the user nobody.
wasm    Another Python, inside WebAssembly.
rules   Only the limits on time and memory and guest/rules.py, for a student's own check.
none    Only the limits on time and memory.
"""

KERNEL_MODES = ("kernel", "nobody")
AT_HOME = "at-home"  # for a student's own check
CRASHED = 70  # the exit status of a process after a trap in WebAssembly

# Each of these stands for the first of its modes under which the self-test passes.
CHOICES = {
    "auto": ("kernel", "wasm"),
    "auto-as-root": ("nobody", "wasm"),
    AT_HOME: ("kernel", "rules"),
}
