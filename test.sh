#!/bin/sh
# Sets up what the tests need and runs them. Arguments go to pytest.
set -eu
cd -- "$(dirname -- "$0")"
exec sh scripts/uv.sh pytest "$@"
