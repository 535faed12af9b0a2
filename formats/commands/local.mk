libinside_la_SOURCES += \
	formats/commands/commands.h \
	formats/commands/convert.c \
	formats/commands/examples.c formats/commands/examples.h \
	formats/commands/explore.c \
	formats/commands/generate.c \
	formats/commands/packing.c formats/commands/packing.h \
	formats/commands/plugins.c formats/commands/plugins.h \
	formats/commands/render.c \
	formats/commands/run.c \
	formats/commands/validate.c \
	formats/commands/batch/batch.c formats/commands/batch/batch.h \
	formats/commands/batch/pipeline.c formats/commands/batch/pipeline.h \
	formats/commands/batch/sorter.c formats/commands/batch/sorter.h \
	formats/commands/batch/summary.c formats/commands/batch/summary.h \
	formats/commands/input/collection.c formats/commands/input/collection.h \
	formats/commands/input/inputs.c formats/commands/input/inputs.h \
	formats/commands/input/model.c formats/commands/input/model.h \
	formats/commands/input/open_game.c formats/commands/input/open_game.h \
	formats/commands/input/selection.c formats/commands/input/selection.h \
	formats/commands/input/single_puzzle.c formats/commands/input/single_puzzle.h \
	formats/commands/options/filename.c formats/commands/options/filename.h \
	formats/commands/options/front_end.c formats/commands/options/front_end.h \
	formats/commands/options/options.c formats/commands/options/options.h \
	formats/commands/options/table.h
