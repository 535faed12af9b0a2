plugin_LTLIBRARIES += plugins/cycles.la
plugins_cycles_la_CPPFLAGS = $(PUBLIC_CPPFLAGS)
plugins_cycles_la_LDFLAGS = $(PLUGIN_LDFLAGS)
plugins_cycles_la_SOURCES = \
	plugins/cycles/cycles.h \
	plugins/cycles/looks.c \
	plugins/cycles/notation.c \
	plugins/cycles/parse.c \
	plugins/cycles/plugin.c

dist_example_DATA += examples/cycles-cube.yaml examples/cycles-hungarian-rings.yaml \
	examples/cycles-m12.yaml examples/cycles-topspin.yaml
