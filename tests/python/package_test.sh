#!/bin/sh
# Runs pytest on the package in the build tree. Any arguments go to pytest.
module=python/slidengine/_native.abi3.so
if [ ! -f $module ]; then
    echo "the Python package is not built" && exit 77
elif grep -q '__[amt]san_' $module; then
    echo "an ordinary Python cannot load a module built with a sanitizer" && exit 77
fi
export PYTHONPATH="$PWD/python" PYTHONDONTWRITEBYTECODE=1
for python in "${PYTHON:-python3}" python3; do
    if "$python" -c 'import pytest' 2>/dev/null; then
        exec "$python" -m pytest -q -p no:cacheprovider "${srcdir:-..}/tests/python" "$@"
    fi
done
echo "pytest is not installed"
exit 77
