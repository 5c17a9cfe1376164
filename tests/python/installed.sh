#!/usr/bin/env bash
# installed.sh FOLDER: builds a wheel, installs it in a new environment there, and tests it.
set -euo pipefail
tests=$(cd "$(dirname "$0")" && pwd)
work=$1
export PIP_DISABLE_PIP_VERSION_CHECK=1

rm -rf "$work/wheel"
[[ -d $work/environment ]] || /usr/bin/python3 -m venv "$work/environment"
python=$work/environment/bin/python
"$python" -m pip install --quiet numpy pandas sympy deap joblib pytest
"$python" -m pip wheel --quiet --no-deps --wheel-dir "$work/wheel" "$tests/../.." \
    --config-settings cmake.define.WARPEVAL_CUDA=OFF --config-settings "build-dir=$work/build"
"$python" -m pip install --quiet --force-reinstall --no-deps "$work"/wheel/warpeval-*-abi3-*.whl

# Beyond the C library, it loads only what the wheel brought.
native=$("$python" -c 'import warpeval._native as native; print(native.__file__)')
if ldd "$native" | grep -v -e "=> $(dirname "$native")/" -e 'lib[cm]\.so' -e ld-linux -e vdso; then
    echo "the wheel needs the libraries above from the system"
    exit 1
fi
exec "$python" -B -m pytest -q --tb=short -p no:cacheprovider "$tests" --ignore "$tests/test_card.py"
