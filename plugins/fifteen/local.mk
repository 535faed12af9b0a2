plugin_LTLIBRARIES += plugins/fifteen.la
plugins_fifteen_la_LDFLAGS = $(PLUGIN_LDFLAGS)
plugins_fifteen_la_LIBADD = plugins/libfifteen.la
plugins_fifteen_la_SOURCES =

# The module's code, which some tests link in.
noinst_LTLIBRARIES += plugins/libfifteen.la
plugins_libfifteen_la_CPPFLAGS = $(PUBLIC_CPPFLAGS)
plugins_libfifteen_la_LIBADD = -lm
plugins_libfifteen_la_SOURCES = \
	plugins/fifteen/assignment.c \
	plugins/fifteen/fifteen.h \
	plugins/fifteen/goals.c \
	plugins/fifteen/heuristic.c \
	plugins/fifteen/notation.c \
	plugins/fifteen/plugin.c \
	plugins/fifteen/radius.c \
	plugins/fifteen/rank.c \
	plugins/fifteen/solvability.c \
	plugins/fifteen/partial/bae.c \
	plugins/fifteen/partial/crossings.c \
	plugins/fifteen/partial/graph.c plugins/fifteen/partial/graph.h \
	plugins/fifteen/partial/ida.c \
	plugins/fifteen/partial/lines.c \
	plugins/fifteen/partial/named.c \
	plugins/fifteen/partial/node.h \
	plugins/fifteen/partial/partial.h \
	plugins/fifteen/partial/patterns.c \
	plugins/fifteen/partial/refine.c \
	plugins/fifteen/fast/beam.c \
	plugins/fifteen/fast/beam_layer.c plugins/fifteen/fast/beam_layer.h \
	plugins/fifteen/fast/both_ways.c \
	plugins/fifteen/fast/evaluation.c plugins/fifteen/fast/evaluation.h \
	plugins/fifteen/fast/evaluator.c plugins/fifteen/fast/evaluator.h \
	plugins/fifteen/fast/fast.c \
	plugins/fifteen/fast/match.c \
	plugins/fifteen/fast/perelman.c \
	plugins/fifteen/fast/phases.h \
	plugins/fifteen/fast/reduction.c \
	plugins/fifteen/fast/router.c plugins/fifteen/fast/router.h \
	plugins/fifteen/fast/scoring.c plugins/fifteen/fast/scoring.h \
	plugins/fifteen/fast/sweep.c \
	plugins/fifteen/fast/weights.c \
	plugins/fifteen/heuristics/counting.c \
	plugins/fifteen/heuristics/databases.c \
	plugins/fifteen/heuristics/heuristics.h \
	plugins/fifteen/heuristics/list.c \
	plugins/fifteen/heuristics/map.c \
	plugins/fifteen/heuristics/walking_distance.c \
	plugins/fifteen/optimal/catalogue.c plugins/fifteen/optimal/catalogue.h \
	plugins/fifteen/optimal/covers.c plugins/fifteen/optimal/covers.h \
	plugins/fifteen/optimal/fsm.c plugins/fifteen/optimal/fsm.h \
	plugins/fifteen/optimal/ida.h \
	plugins/fifteen/optimal/ida_manhattan.c \
	plugins/fifteen/optimal/ida_move_table.c \
	plugins/fifteen/optimal/ida_pdb.c plugins/fifteen/optimal/ida_pdb.h \
	plugins/fifteen/optimal/ida_pdb_open.c \
	plugins/fifteen/optimal/matchings.c \
	plugins/fifteen/optimal/move_kernel.c plugins/fifteen/optimal/move_kernel.h \
	plugins/fifteen/optimal/move_table.c plugins/fifteen/optimal/move_table.h \
	plugins/fifteen/optimal/partitions.c \
	plugins/fifteen/optimal/pdb.c plugins/fifteen/optimal/pdb.h \
	plugins/fifteen/optimal/pdb_build.c plugins/fifteen/optimal/pdb_build.h \
	plugins/fifteen/optimal/pdb_index.c \
	plugins/fifteen/optimal/pdb_kernel.h \
	plugins/fifteen/optimal/pdb_kernel_avx2.c \
	plugins/fifteen/optimal/pdb_kernel_plain.c \
	plugins/fifteen/optimal/sampling.c plugins/fifteen/optimal/sampling.h \
	plugins/fifteen/optimal/simd.h \
	plugins/fifteen/optimal/symmetries.c plugins/fifteen/optimal/symmetries.h \
	plugins/fifteen/optimal/tiers.c

dist_example_DATA += examples/eight.yaml examples/fifteen.yaml examples/prize.yaml \
	examples/rate-your-mind.yaml
