# The Python package's tests, which pytest runs against the build tree.

test_scripts += tests/python/package_test.sh
EXTRA_DIST += tests/python
if HAVE_PYTHON
check_DATA = python-package
endif
AM_TESTS_ENVIRONMENT = PYTHON='$(PYTHON)'; export PYTHON;
