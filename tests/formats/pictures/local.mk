test_programs += tests/formats/pictures/looks_test tests/formats/pictures/motion_test

tests_formats_pictures_looks_test_LDADD = $(INSIDE_LDADD)

# This needs Chromium, so it is no part of `make check`.
check-page: all
	$(SHELL) $(srcdir)/tests/formats/pictures/check-page ./slidengine$(EXEEXT) $(srcdir)/examples
.PHONY: check-page
EXTRA_DIST += tests/formats/pictures/check-page tests/formats/pictures/probe.js
