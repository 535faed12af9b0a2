test_programs += \
	tests/cli/mpi_test \
	tests/cli/long_runs_test \
	tests/cli/faults_test \
	tests/cli/output_test \
	tests/cli/replace_test \
	tests/cli/plugins_test \
	tests/cli/questions_test \
	tests/cli/run_test \
	tests/cli/levels_test \
	tests/cli/compare_test \
	tests/cli/collection_test \
	tests/cli/convert_test \
	tests/cli/pack_test \
	tests/cli/assumed_test \
	tests/cli/scramble_test \
	tests/cli/overrides_test \
	tests/cli/partial_test \
	tests/cli/play_test \
	tests/cli/render_test

tests_cli_compare_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_cli_faults_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_cli_mpi_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_cli_play_test_SOURCES = tests/cli/play_test.c tests/cli/tmux.c tests/cli/tmux.h
tests_cli_play_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_cli_plugins_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_cli_render_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_cli_render_test_LDADD = $(LDADD) $(GIF_LIBS)
tests_cli_replace_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_cli_run_test_CPPFLAGS = $(TEST_CPPFLAGS)

test_plugins += tests/cli/late_signal.la tests/cli/loopback.la
tests_cli_late_signal_la_SOURCES = tests/cli/late_signal.c
tests_cli_late_signal_la_LDFLAGS = $(TEST_PLUGIN_LDFLAGS)
tests_cli_loopback_la_SOURCES = tests/cli/loopback.c
tests_cli_loopback_la_LDFLAGS = $(TEST_PLUGIN_LDFLAGS)
