#!/bin/sh
# Lints and type-checks the JavaScript. Needs npm, and fetches its tools on first use.
set -eu
cd -- "$(dirname -- "$0")/.."
if ! npm ls --prefix scripts/js >/dev/null 2>&1; then
    npm ci --prefix scripts/js --ignore-scripts >&2
fi
exec node scripts/js/check.mjs
