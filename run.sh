#!/bin/sh
# Sets handscan up on first use and runs it with these arguments.
# With none, it deals a hand as hand.png in a temporary folder, and reads that picture.
set -eu

if [ $# -gt 0 ]; then
    exec sh "$(dirname -- "$0")/scripts/uv.sh" --no-dev --extra service handscan "$@"
fi
picture=$(mktemp -d)/hand.png
dealt=$(sh "$0" deal -o "$picture")
echo "Dealt $dealt as $picture. Reading that picture:"
sh "$0" "$picture"
