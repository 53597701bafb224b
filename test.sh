#!/bin/sh
# Sets up what the tests need and runs the quick ones, on every core: sh test.sh [--all] [ARGUMENTS]
# With --all it runs the slow ones too. Other arguments go to pytest; -n 0 uses one process.
set -eu
cd -- "$(dirname -- "$0")"
if [ "${1-}" = --all ]; then
    shift
else
    set -- -m "not slow" "$@"
fi
exec sh scripts/uv.sh pytest -n auto --maxprocesses 8 --dist worksteal "$@"
