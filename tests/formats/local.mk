test_programs += \
	tests/formats/round_trip_test \
	tests/formats/answers_test \
	tests/formats/blocks_test \
	tests/formats/call_test \
	tests/formats/foreign_test \
	tests/formats/limits_test \
	tests/formats/map_test \
	tests/formats/notation_test \
	tests/formats/pasted_test \
	tests/formats/position_test \
	tests/formats/reading_test \
	tests/formats/tws_test \
	tests/formats/writing_test

tests_formats_call_test_LDADD = $(INSIDE_LDADD)
tests_formats_call_test_LDFLAGS = -Wl,--wrap=pthread_create
tests_formats_foreign_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_formats_map_test_LDADD = $(INSIDE_LDADD)
tests_formats_notation_test_LDADD = $(INSIDE_LDADD)
tests_formats_pasted_test_LDADD = $(INSIDE_LDADD)
tests_formats_reading_test_LDADD = $(INSIDE_LDADD)
tests_formats_tws_test_LDADD = $(INSIDE_LDADD)

test_plugins += tests/formats/slider.la
tests_formats_slider_la_LDFLAGS = $(TEST_PLUGIN_LDFLAGS)

test_scripts = tests/formats/pyyaml_test.sh tests/formats/schema_test.sh
EXTRA_DIST += tests/formats/pyyaml_test.sh tests/formats/pyyaml_check.py \
	tests/formats/awkward_check.py tests/formats/schema_test.sh tests/formats/schema_check.py \
	tests/formats/pack_check.py

include tests/formats/pictures/local.mk
