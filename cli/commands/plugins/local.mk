slidengine_SOURCES += \
	cli/commands/plugins/actions.h \
	cli/commands/plugins/check.c \
	cli/commands/plugins/child.c cli/commands/plugins/child.h \
	cli/commands/plugins/command.c \
	cli/commands/plugins/list.c \
	cli/commands/plugins/new.c \
	cli/commands/plugins/show.c \
	cli/commands/plugins/test_puzzles.c cli/commands/plugins/test_puzzles.h

# `plugins new` carries the tutorial plugin within the program.
starter = $(srcdir)/cli/commands/plugins/starter
nodist_slidengine_SOURCES = cli/commands/plugins/starter.c
cli/commands/plugins/starter.c: $(srcdir)/examples/hop.c $(starter)/rules.mk $(starter)/example.yaml
	$(AM_V_GEN)$(MKDIR_P) cli/commands/plugins && $(EMBED) && { \
	    embed hop_source_lines $(srcdir)/examples/hop.c && \
	    embed hop_makefile_lines $(starter)/rules.mk && \
	    embed hop_example_lines $(starter)/example.yaml; } >$@.part && mv $@.part $@
CLEANFILES += cli/commands/plugins/starter.c
EXTRA_DIST += cli/commands/plugins/starter/rules.mk cli/commands/plugins/starter/example.yaml
