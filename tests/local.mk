# The tests: a CUnit program for each subject, in folders that mirror the source.

TEST_CPPFLAGS = $(AM_CPPFLAGS) $(CUNIT_CFLAGS) -DBUILD_FOLDER='"$(abs_builddir)"' \
	-DSOURCE_FOLDER='"$(abs_srcdir)"' -DDATA_FOLDER='"$(datadir)"'
LDADD = tests/libsupport.la libslidengine.la $(CUNIT_LIBS)
# For a test that calls the library's private functions, or replaces one with --wrap.
INSIDE_LDADD = tests/libsupport.la libinside.la $(CUNIT_LIBS)

test_programs =
include tests/support/local.mk
include tests/fixtures/local.mk
include tests/plugins/local.mk
include tests/core/local.mk
include tests/cli/local.mk
include tests/formats/local.mk
include tests/python/local.mk
include tests/install/local.mk
include tests/version1/local.mk
include tests/version1.1/local.mk

EXTRA_DIST += tests/fuzz tests/sessions.h

if HAVE_CUNIT
check_LTLIBRARIES = tests/libsupport.la $(test_plugins)
check_PROGRAMS = $(test_programs) $(test_helpers)
TESTS = $(test_programs) $(test_scripts)
else
check-local:
	@echo "The tests need CUnit (libcunit1-dev); install it and run configure again." >&2; exit 1
endif
