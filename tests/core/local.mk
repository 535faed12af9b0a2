test_programs += \
	tests/core/search_test \
	tests/core/threads_test \
	tests/core/cluster_test \
	tests/core/subunit_test \
	tests/core/resume_test \
	tests/core/inverse_test \
	tests/core/checkpoint_test \
	tests/core/table_cache_test \
	tests/core/anytime_test \
	tests/core/beam_test \
	tests/core/local_search_test \
	tests/core/census_test \
	tests/core/cgroup_test \
	tests/core/compare_test \
	tests/core/generate_test \
	tests/core/grade_test \
	tests/core/difficulty_test \
	tests/core/levels_test \
	tests/core/hardest_test \
	tests/core/marker_test \
	tests/core/solutions_test \
	tests/core/group_test \
	tests/core/loader_test \
	tests/core/out_of_memory_test \
	tests/core/pdb_test \
	tests/core/group_solver_test \
	tests/core/permutation_search_test \
	tests/core/portfolio_test \
	tests/core/replay_test

tests_core_anytime_test_SOURCES = tests/core/anytime_test.c tests/support/ticks.c
tests_core_anytime_test_LDADD = $(INSIDE_LDADD)
tests_core_anytime_test_LDFLAGS = -Wl,--wrap=se_now
tests_core_local_search_test_SOURCES = tests/core/local_search_test.c tests/support/ticks.c
tests_core_local_search_test_LDADD = $(INSIDE_LDADD)
tests_core_local_search_test_LDFLAGS = -Wl,--wrap=se_now
tests_core_beam_test_LDADD = $(INSIDE_LDADD)
tests_core_beam_test_LDFLAGS = -Wl,--wrap=se_visited_clear
tests_core_cgroup_test_LDADD = $(INSIDE_LDADD)
tests_core_cgroup_test_LDFLAGS = -Wl,--wrap=se_read_cgroup_limits
tests_core_checkpoint_test_LDADD = $(LDADD) $(DEPS_LIBS)
tests_core_cluster_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_core_compare_test_LDADD = $(INSIDE_LDADD)
tests_core_census_test_LDADD = $(INSIDE_LDADD)
tests_core_group_test_LDADD = $(INSIDE_LDADD)
tests_core_difficulty_test_LDADD = $(INSIDE_LDADD)
tests_core_levels_test_SOURCES = tests/core/levels_test.c \
	tests/plugins/blocks_model.c tests/plugins/blocks_model.h
tests_core_levels_test_LDADD = $(INSIDE_LDADD)
tests_core_loader_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_core_marker_test_LDADD = $(INSIDE_LDADD)
tests_core_out_of_memory_test_LDADD = $(INSIDE_LDADD)
tests_core_out_of_memory_test_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc
tests_core_pdb_test_LDADD = $(INSIDE_LDADD)
tests_core_group_solver_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_core_group_solver_test_LDADD = $(INSIDE_LDADD)
tests_core_permutation_search_test_LDADD = $(INSIDE_LDADD)
tests_core_resume_test_LDADD = $(INSIDE_LDADD)
tests_core_resume_test_LDFLAGS = -Wl,--wrap=se_search_subunit
tests_core_solutions_test_SOURCES = tests/core/solutions_test.c tests/support/ticks.c
tests_core_solutions_test_LDADD = $(INSIDE_LDADD)
tests_core_solutions_test_LDFLAGS = -Wl,--wrap=se_now
tests_core_subunit_test_LDADD = $(INSIDE_LDADD)
tests_core_table_cache_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_core_table_cache_test_LDADD = $(INSIDE_LDADD)
tests_core_table_cache_test_LDFLAGS = -Wl,--wrap=flock,--wrap=rename
