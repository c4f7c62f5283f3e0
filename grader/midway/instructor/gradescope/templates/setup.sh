#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
cd "$(dirname "$0")"

# The system's own Python, because the user nobody has to be able to read its library.
python="${MIDWAY_PYTHON:-/usr/bin/python3}"
if ! "$python" -c 'import ctypes, ensurepip; ctypes.CDLL("libseccomp.so.2")' 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3 python3-venv libseccomp2
fi
"$python" -m venv venv
venv/bin/python -m pip install --no-cache-dir -r requirements.txt

# Whatever this host can do: submissions may be graded on another, which lacks Landlock or seccomp.
export PYTHONPATH="$PWD/grader:$PWD/starter" XDG_CACHE_HOME="$PWD/cache"
venv/bin/python -c 'from midway.sandbox.wasm.cache import component; component()'
