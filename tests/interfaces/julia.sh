#!/usr/bin/env bash
# julia.sh LIBRARY SCRIPT [ARGUMENT...] runs a script on the Julia package, or is skipped.
command -v julia >/dev/null || exit 77
WARPEVAL_LIBRARY=$1 exec julia --startup-file=no --threads=2 \
    --project="$(dirname "$0")/../../engine/julia" "${@:2}"
