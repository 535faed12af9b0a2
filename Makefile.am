ACLOCAL_AMFLAGS = -I build-aux/m4

plugindir = $(pkglibdir)
pkgconfigdir = $(libdir)/pkgconfig

# What needs cairo or ncurses is a module, so that nothing else pays for loading it.
moduledir = $(plugindir)/modules
module_LTLIBRARIES =

# Plugins get only the public headers; everything else also gets the tree.
PUBLIC_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/core/include
AM_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(srcdir)/formats/include -I$(srcdir) $(DEPS_CFLAGS) \
	-DSE_PLUGIN_FOLDER='"$(plugindir)"' -DSE_PROGRAM_FOLDER='"$(bindir)"' \
	-DSE_PKG_CONFIG_FOLDER='"$(pkgconfigdir)"'
AM_CFLAGS = -std=c11 -pthread -fvisibility=hidden $(WARNINGS)
PLUGIN_LDFLAGS = -module -avoid-version -shared

CLEANFILES =
EXTRA_DIST = bootstrap core/exports.map

# `embed NAME FILE` prints a file as an array of lines. It escapes '?', which can start a trigraph.
EMBED = embed() { echo "const char *const $$1[] = {" && \
	$(SED) -e 's/[\\"?]/\\&/g' -e 's/.*/"&",/' "$$2" && echo '0};'; }

# ---- The library ----

pkginclude_HEADERS = \
	core/include/slidengine/audit.h \
	core/include/slidengine/cluster.h \
	core/include/slidengine/engine.h \
	core/include/slidengine/helpers.h \
	core/include/slidengine/measures.h \
	core/include/slidengine/motions.h \
	core/include/slidengine/partial.h \
	core/include/slidengine/phase_tables.h \
	core/include/slidengine/phases.h \
	core/include/slidengine/plugin.h \
	core/include/slidengine/puzzle.h \
	core/include/slidengine/levels.h \
	core/include/slidengine/questions.h \
	core/include/slidengine/shortcuts.h \
	core/include/slidengine/solver.h \
	core/include/slidengine/sorter.h \
	core/include/slidengine/view.h \
	formats/include/slidengine/formats.h

lib_LTLIBRARIES = libslidengine.la
libslidengine_la_LDFLAGS = -version-info 2:0:1 -Wl,--version-script=$(srcdir)/core/exports.map
EXTRA_libslidengine_la_DEPENDENCIES = core/exports.map
libslidengine_la_LIBADD = libinside.la
libslidengine_la_SOURCES =
pkgconfig_DATA = slidengine.pc

# The library's code, which the programs and a test link in.
noinst_LTLIBRARIES = libinside.la
libinside_la_LIBADD = $(DEPS_LIBS)
libinside_la_SOURCES =
include core/local.mk
include formats/local.mk

# ---- The program ----

# Linking the library in makes the built program a real one, not a libtool wrapper script.
bin_PROGRAMS = slidengine
slidengine_LDADD = cli/mpi/libstub.la libinside.la
include cli/local.mk

# ---- The plugins ----

# Each adds its module and its examples.
plugin_LTLIBRARIES =
exampledir = $(docdir)/examples
dist_example_DATA = examples/call.c examples/crates.c examples/hop.c examples/lights.c \
	examples/solve.c examples/torus.c
include plugins/blocks/local.mk
include plugins/coin-ends/local.mk
include plugins/coin-gap/local.mk
include plugins/coin-lattice/local.mk
include plugins/cycles/local.mk
include plugins/fifteen/local.mk
include plugins/rewrite/local.mk
include plugins/sixteen/local.mk
include plugins/tile-graph/local.mk
include plugins/twiddle/local.mk

# Nothing reads libtool's archives, so they are not kept. It then cannot uninstall by them.
install-exec-hook:
	cd '$(DESTDIR)$(libdir)' && rm -f $(lib_LTLIBRARIES)
install-data-hook:
	rm -f '$(DESTDIR)$(plugindir)'/*.la '$(DESTDIR)$(moduledir)'/*.la
uninstall-hook:
	rm -f '$(DESTDIR)$(libdir)'/libslidengine.so*
	for la in $(plugin_LTLIBRARIES); do rm -f "$(DESTDIR)$(plugindir)/$$(basename $$la .la).so"; done
	for la in $(module_LTLIBRARIES); do rm -f "$(DESTDIR)$(moduledir)/$$(basename $$la .la).so"; done

# ---- Documents ----

# They keep their places, so that the links between them hold.
nobase_dist_doc_DATA = README.md docs/cluster.md \
	docs/commands.md docs/comparing.md docs/design.md docs/files.md docs/formats.md \
	docs/levels.md docs/library.md docs/performance.md docs/pictures.md docs/picture.gif \
	docs/playground.md docs/playground.png \
	docs/plugins.md docs/puzzles.md docs/python.md docs/questions.md docs/solvers.md docs/web.md \
	docs/writing.md

# The installed program and library must find the installed plugins.
installcheck-local:
	$(bindir)/slidengine$(EXEEXT) run $(exampledir)/coins.yaml
	$(CC) $(CFLAGS) -o installed-solve $(exampledir)/solve.c -Wl,-rpath,$(libdir) \
	    $$(PKG_CONFIG_PATH=$(pkgconfigdir) $(PKG_CONFIG) --cflags --libs slidengine)
	./installed-solve <$(exampledir)/coins.yaml
CLEANFILES += installed-solve

include bindings/python/local.mk
include bindings/web/local.mk

include bench/local.mk

include tests/local.mk

# Compiles the source for 32 bits, only for the warnings. It needs gcc-multilib.
check-32-bit:
	cd $(srcdir) && find core formats cli plugins -name '*.c' | sed 's|^|$(abs_srcdir)/|' | \
	    (cd $(abs_builddir) && xargs $(COMPILE) $(CAIRO_CFLAGS) $(CURSES_CFLAGS) $(MPI_CFLAGS) \
	    -m32 -D_FILE_OFFSET_BITS=64 -Werror -Wno-psabi -fsyntax-only)
.PHONY: check-32-bit
