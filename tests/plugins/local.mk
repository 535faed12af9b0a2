# The slowest come first, for parallel runs.
test_programs += \
	tests/plugins/fifteen_tiers_test \
	tests/plugins/fifteen_pdb_test \
	tests/plugins/fifteen_sampling_test \
	tests/plugins/laws_test \
	tests/plugins/blocks_test \
	tests/plugins/blocks_match_test \
	tests/plugins/coin_ends_test \
	tests/plugins/coin_gap_test \
	tests/plugins/coin_lattice_test \
	tests/plugins/cycles_test \
	tests/plugins/fifteen_beam_test \
	tests/plugins/fifteen_fast_test \
	tests/plugins/fifteen_partial_test \
	tests/plugins/partial_test \
	tests/plugins/pebbles_test \
	tests/plugins/phases_test \
	tests/plugins/rewrite_test \
	tests/plugins/sixteen_test \
	tests/plugins/strategies_test \
	tests/plugins/tile_graph_test \
	tests/plugins/twiddle_test

tests_plugins_blocks_test_SOURCES = tests/plugins/blocks_test.c \
	tests/plugins/blocks_model.c tests/plugins/blocks_model.h
tests_plugins_blocks_match_test_SOURCES = tests/plugins/blocks_match_test.c \
	tests/plugins/blocks_model.c tests/plugins/blocks_model.h
tests_plugins_coin_ends_test_SOURCES = tests/plugins/coin_ends_test.c plugins/coin-ends/bulk_moves.c
tests_plugins_coin_ends_test_CPPFLAGS = $(AM_CPPFLAGS)
tests_plugins_coin_lattice_test_SOURCES = tests/plugins/coin_lattice_test.c \
	tests/plugins/lattice_oracle.c tests/plugins/lattice_oracle.h
tests_plugins_fifteen_beam_test_SOURCES = tests/plugins/fifteen_beam_test.c \
	bench/board_features.c bench/boards.c bench/plain_host.c
tests_plugins_fifteen_beam_test_LDADD = plugins/libfifteen.la $(LDADD)
tests_plugins_fifteen_partial_test_LDADD = $(INSIDE_LDADD)
tests_plugins_fifteen_pdb_test_LDADD = plugins/libfifteen.la $(LDADD)
tests_plugins_fifteen_sampling_test_LDADD = plugins/libfifteen.la $(LDADD)
tests_plugins_fifteen_tiers_test_LDADD = plugins/libfifteen.la $(LDADD)
tests_plugins_partial_test_CPPFLAGS = $(TEST_CPPFLAGS)
tests_plugins_phases_test_LDADD = $(INSIDE_LDADD)
