pkginclude_HEADERS += formats/include/slidengine/pictures.h
libinside_la_SOURCES += \
	formats/pictures/album.c formats/pictures/album.h \
	formats/pictures/animation.c \
	formats/pictures/arrows.c \
	formats/pictures/choices.c \
	formats/pictures/clearance.c formats/pictures/clearance.h \
	formats/pictures/compose.c \
	formats/pictures/course.c formats/pictures/course.h \
	formats/pictures/floor.c \
	formats/pictures/html.c \
	formats/pictures/joins.c \
	formats/pictures/layout.h \
	formats/pictures/names.c \
	formats/pictures/outline.c \
	formats/pictures/panel.c formats/pictures/panel.h \
	formats/pictures/pieces.c \
	formats/pictures/scene.h \
	formats/pictures/scene_builder.c formats/pictures/scene_builder.h \
	formats/pictures/scene_json.c \
	formats/pictures/svg.c \
	formats/pictures/timeline.c formats/pictures/timeline.h \
	formats/pictures/tracks.c \
	formats/pictures/trajectory.c

nodist_libinside_la_SOURCES = formats/pictures/page.c
player_folder = $(srcdir)/formats/pictures/player
formats/pictures/page.c: $(player_folder)/page.html $(player_folder)/player.css \
		$(player_folder)/player.js $(player_folder)/view.js
	$(AM_V_GEN)$(MKDIR_P) formats/pictures && $(EMBED) && (cd $(player_folder) && \
	    embed se_page_lines page.html && embed se_style_lines player.css && \
	    embed se_view_lines view.js && embed se_player_lines player.js) >$@.part && mv $@.part $@
EXTRA_DIST += formats/pictures/player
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
