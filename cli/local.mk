slidengine_SOURCES = \
	cli/main.c \
	cli/front_end.c cli/front_end.h \
	cli/worker.c cli/worker.h \
	cli/commands/commands.h \
	cli/commands/convert.c \
	cli/commands/examine.c cli/commands/examine.h \
	cli/commands/explore.c \
	cli/commands/generate.c \
	cli/commands/render.c \
	cli/commands/run.c \
	cli/commands/tables.c \
	cli/commands/validate.c \
	cli/output/contents.c cli/output/contents.h \
	cli/output/destination.c cli/output/destination.h \
	cli/output/log_entries.c cli/output/log_entries.h \
	cli/output/log_file.c cli/output/log_file.h \
	cli/output/output.c cli/output/output.h \
	cli/output/replace.c cli/output/replace.h \
	cli/output/resume_log.c cli/output/resume_log.h \
	cli/input/engine.c cli/input/engine.h \
	cli/report/csv.c cli/report/csv.h \
	cli/report/errors.c cli/report/errors.h \
	cli/report/search_stats.c cli/report/search_stats.h \
	cli/report/text.c cli/report/text.h \
	cli/report/verdict.c cli/report/verdict.h \
	cli/report/writers.c cli/report/writers.h \
	cli/usage/arguments.c cli/usage/arguments.h \
	cli/system/descriptors.c cli/system/descriptors.h \
	cli/system/modules.c cli/system/modules.h \
	cli/system/paths.c cli/system/paths.h \
	cli/system/results.c cli/system/results.h \
	cli/system/signals.c cli/system/signals.h \
	cli/system/terminal.c cli/system/terminal.h \
	cli/mpi/world.h

include cli/usage/local.mk
include cli/commands/play/local.mk
include cli/commands/plugins/local.mk
include cli/faults/local.mk
include cli/mpi/local.mk
