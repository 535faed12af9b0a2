pkginclude_HEADERS += formats/include/slidengine/pictures.h
libinside_la_SOURCES += \
	formats/pictures/album.c formats/pictures/album.h \
	formats/pictures/animation.c \
	formats/pictures/arrows.c \
	formats/pictures/compose.c \
	formats/pictures/floor.c \
	formats/pictures/html.c \
	formats/pictures/layout.h \
	formats/pictures/outline.c \
	formats/pictures/panel.c formats/pictures/panel.h \
	formats/pictures/pieces.c \
	formats/pictures/scene.h \
	formats/pictures/scene_builder.c formats/pictures/scene_builder.h \
	formats/pictures/svg.c \
	formats/pictures/timeline.c formats/pictures/timeline.h \
	formats/pictures/trajectory.c

nodist_libinside_la_SOURCES = formats/pictures/page.c
formats/pictures/page.c: $(srcdir)/formats/pictures/page.html
	$(AM_V_GEN)$(MKDIR_P) formats/pictures && $(EMBED) && \
	    embed se_page_lines $(srcdir)/formats/pictures/page.html >$@.part && mv $@.part $@
EXTRA_DIST += formats/pictures/page.html
CLEANFILES += formats/pictures/page.c

if HAVE_CAIRO
module_LTLIBRARIES += modules/painter.la
endif
modules_painter_la_CPPFLAGS = $(AM_CPPFLAGS) $(CAIRO_CFLAGS)
modules_painter_la_LDFLAGS = $(PLUGIN_LDFLAGS)
modules_painter_la_LIBADD = $(CAIRO_LIBS) $(GIF_LIBS)
modules_painter_la_SOURCES = \
	formats/pictures/cairo/canvas.c formats/pictures/cairo/canvas.h \
	formats/pictures/cairo/module.c formats/pictures/cairo/module.h
if HAVE_GIFLIB
modules_painter_la_SOURCES += \
	formats/pictures/cairo/gif.c \
	formats/pictures/cairo/gif_encoder.c formats/pictures/cairo/gif_encoder.h
endif
