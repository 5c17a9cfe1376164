#!/usr/bin/env bash
# Tests the package on the card, with whichever of PyTorch, CuPy and JAX `python3` has.
set -euo pipefail
python3 -B -c 'import pytest, warpeval; warpeval.Engine("interpreter")' 2>&1 | tail -n 1 || exit 77
export XLA_PYTHON_CLIENT_PREALLOCATE=false
exec python3 -B -m pytest -q --tb=short -p no:cacheprovider "$(dirname "$0")/test_card.py" "$@"
