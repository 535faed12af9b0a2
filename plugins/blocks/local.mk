plugin_LTLIBRARIES += plugins/blocks.la
plugins_blocks_la_CPPFLAGS = $(PUBLIC_CPPFLAGS)
plugins_blocks_la_LDFLAGS = $(PLUGIN_LDFLAGS)
plugins_blocks_la_SOURCES = \
	plugins/blocks/blockers.c \
	plugins/blocks/blocks.h \
	plugins/blocks/children.c \
	plugins/blocks/doubts.c \
	plugins/blocks/estimate.c \
	plugins/blocks/heuristic.c \
	plugins/blocks/keys.c \
	plugins/blocks/layouts.c \
	plugins/blocks/matching.c \
	plugins/blocks/model.c \
	plugins/blocks/notation.c \
	plugins/blocks/places.c plugins/blocks/places.h \
	plugins/blocks/plugin.c \
	plugins/blocks/slide.c

dist_example_DATA += examples/klotski.yaml examples/pennant.yaml examples/rush-hour.yaml \
	examples/rush-hour-card.yaml examples/rush-hour-card-5x5.yaml
