#!/bin/sh
# Sets handscan up on first use and opens its window: sh play.sh [IMAGE]
exec sh "$(dirname -- "$0")/scripts/uv.sh" --no-dev --extra viewer handscan view "$@"
