slidengine_SOURCES += \
	cli/commands/play/background_solver.c cli/commands/play/background_solver.h \
	cli/commands/play/choices.c cli/commands/play/choices.h \
	cli/commands/play/command.c \
	cli/commands/play/controls.c \
	cli/commands/play/draw_board.c \
	cli/commands/play/fullscreen.c cli/commands/play/fullscreen.h \
	cli/commands/play/hints.c \
	cli/commands/play/layout.c \
	cli/commands/play/legible.c cli/commands/play/legible.h \
	cli/commands/play/level_menu.c \
	cli/commands/play/levels.c cli/commands/play/levels.h \
	cli/commands/play/line_mode.c cli/commands/play/line_mode.h \
	cli/commands/play/progress.c cli/commands/play/progress.h \
	cli/commands/play/saving.c cli/commands/play/saving.h \
	cli/commands/play/screen.h \
	cli/commands/play/session.c cli/commands/play/session.h \
	cli/commands/play/terminal_board.c cli/commands/play/terminal_board.h \
	cli/commands/play/ui.c cli/commands/play/ui.h

if HAVE_CURSES
module_LTLIBRARIES += modules/screen.la
endif
modules_screen_la_CPPFLAGS = $(AM_CPPFLAGS) $(CURSES_CFLAGS)
modules_screen_la_LDFLAGS = $(PLUGIN_LDFLAGS)
modules_screen_la_LIBADD = $(CURSES_LIBS)
modules_screen_la_SOURCES = cli/commands/play/screen.c
