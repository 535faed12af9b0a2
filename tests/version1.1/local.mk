# What release 1.1 read and wrote. The files are never edited.

test_programs += tests/version1.1/files_test
tests_version1_1_files_test_CPPFLAGS = $(TEST_CPPFLAGS)

# The example of se_call(), for tests that make requests from a shell.
test_helpers += tests/version1.1/call
tests_version1_1_call_SOURCES = examples/call.c
tests_version1_1_call_LDADD = libinside.la

EXTRA_DIST += tests/version1.1/files
