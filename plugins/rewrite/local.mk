plugin_LTLIBRARIES += plugins/rewrite.la
plugins_rewrite_la_CPPFLAGS = $(PUBLIC_CPPFLAGS)
plugins_rewrite_la_LDFLAGS = $(PLUGIN_LDFLAGS)
plugins_rewrite_la_SOURCES = \
	plugins/rewrite/distances.c \
	plugins/rewrite/distances.h \
	plugins/rewrite/effects.c \
	plugins/rewrite/effects.h \
	plugins/rewrite/heuristic.c \
	plugins/rewrite/heuristic.h \
	plugins/rewrite/model.c \
	plugins/rewrite/modular.c \
	plugins/rewrite/motions.c \
	plugins/rewrite/moves.c \
	plugins/rewrite/notation.c \
	plugins/rewrite/pattern.c \
	plugins/rewrite/pattern.h \
	plugins/rewrite/plugin.c \
	plugins/rewrite/rewrite.h \
	plugins/rewrite/simplex.c \
	plugins/rewrite/solvability.c \
	plugins/rewrite/traits.c

dist_example_DATA += examples/rewrite-pegs.yaml examples/rewrite-toads.yaml \
	examples/rewrite-crates.yaml examples/rewrite-knights.yaml
