#!/bin/sh
# Runs a command in the project's locked environment, .venv, making it if need be:
#   sh scripts/uv.sh [OPTIONS OF uv run] COMMAND...
# or writes uv.lock anew after a change to pyproject.toml:
#   sh scripts/uv.sh lock [OPTIONS OF uv lock]
# Where uv is not installed, a copy is put in .uv, for which Python and its venv module suffice.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)

if command -v uv >/dev/null 2>&1; then
    uv=uv
else
    uv=$root/.uv/bin/uv
    if ! "$uv" --version >/dev/null 2>&1; then
        echo "Setting up handscan in $root. This happens once." >&2
        if ! python3 -m venv --clear "$root/.uv" >&2; then
            echo "handscan needs uv, or Python 3 with venv (Debian, Ubuntu: apt install python3-venv)." >&2
            exit 2
        fi
        "$root/.uv/bin/python" -m pip install --quiet --disable-pip-version-check uv >&2
    fi
fi

# ONNX Runtime has no wheel that suits both Python 3.14 and macOS 13 or an Intel Mac.
if [ "$(uname -s)" = Darwin ]; then
    export UV_PYTHON="${UV_PYTHON:->=3.11,<3.14}"
fi

unset VIRTUAL_ENV
if [ "${1-}" = lock ]; then
    exec "$uv" --project "$root" "$@"
fi
exec "$uv" run --project "$root" --frozen "$@"
