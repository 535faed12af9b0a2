test_programs += tests/formats/pictures/looks_test tests/formats/pictures/motion_test \
	tests/formats/pictures/overlap_test tests/formats/pictures/scene_test

tests_formats_pictures_looks_test_LDADD = $(INSIDE_LDADD)
tests_formats_pictures_scene_test_LDADD = $(INSIDE_LDADD)
tests_formats_pictures_overlap_test_CPPFLAGS = $(TEST_CPPFLAGS)
EXTRA_DIST += tests/formats/pictures/page.test.mjs
