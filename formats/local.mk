libinside_la_SOURCES += \
	formats/text/buffer.c formats/text/buffer.h \
	formats/text/directions.c formats/text/directions.h \
	formats/text/legend.c formats/text/legend.h \
	formats/text/move_text.c formats/text/move_text.h \
	formats/text/noise.c formats/text/noise.h \
	formats/text/quantity.c formats/text/quantity.h \
	formats/text/source.c formats/text/source.h \
	formats/text/unicode.c formats/text/unicode.h \
	formats/record/assumed.c formats/record/assumed.h \
	formats/record/doubt_goal.c formats/record/doubt_marks.c formats/record/doubts.h \
	formats/record/overrides.c formats/record/overrides.h \
	formats/record/review.c \
	formats/record/exit.c formats/record/exit.h \
	formats/record/fingerprint.c \
	formats/record/game.c \
	formats/record/notation.c formats/record/notation.h \
	formats/record/record.c formats/record/record.h \
	formats/record/value.c formats/record/value.h \
	formats/common/cells.c formats/common/cells.h \
	formats/common/format.h \
	formats/common/lines.c formats/common/lines.h \
	formats/common/state.c formats/common/state.h \
	formats/common/words.c formats/common/words.h \
	formats/answers/answer.c \
	formats/answers/bare_moves.c formats/answers/bare_moves.h \
	formats/answers/lines.c formats/answers/lines.h \
	formats/answers/words.c formats/answers/words.h \
	formats/native/json/read.c formats/native/json/read.h \
	formats/native/json/write.c formats/native/json/write.h \
	formats/native/pack/level.h \
	formats/native/pack/read_level.c \
	formats/native/pack/write_level.c \
	formats/native/schema/board.c formats/native/schema/board.h \
	formats/native/schema/builder.c formats/native/schema/builder.h \
	formats/native/schema/keys.c formats/native/schema/keys.h \
	formats/native/schema/labels.c formats/native/schema/labels.h \
	formats/native/schema/report.c formats/native/schema/report.h \
	formats/native/schema/result.c formats/native/schema/result.h \
	formats/native/yaml/anchors.c formats/native/yaml/anchors.h \
	formats/native/yaml/parse.c formats/native/yaml/parse.h \
	formats/native/yaml/read.c \
	formats/native/yaml/write.c \
	formats/foreign/burns.c \
	formats/foreign/flat.c formats/foreign/flat.h \
	formats/foreign/relabel.c \
	formats/foreign/scramble.c \
	formats/foreign/solution.c formats/foreign/solution.h \
	formats/foreign/tiles.c formats/foreign/tiles.h \
	formats/foreign/trace.c \
	formats/foreign/writing.c formats/foreign/writing.h \
	formats/foreign/grid/grid.c \
	formats/foreign/grid/claim.c formats/foreign/grid/claim.h \
	formats/foreign/grid/finder.c formats/foreign/grid/finder.h \
	formats/foreign/grid/labels.c formats/foreign/grid/labels.h \
	formats/foreign/grid/layout.c formats/foreign/grid/layout.h \
	formats/foreign/grid/letters.c formats/foreign/grid/letters.h \
	formats/foreign/grid/markup.c formats/foreign/grid/markup.h \
	formats/foreign/grid/parts.c formats/foreign/grid/parts.h \
	formats/foreign/grid/puzzles.c formats/foreign/grid/puzzles.h \
	formats/foreign/grid/shape.c formats/foreign/grid/shape.h \
	formats/foreign/korf/korf.c \
	formats/foreign/korf/layout.c formats/foreign/korf/layout.h \
	formats/foreign/slidy/board.c \
	formats/foreign/slidy/packing.c \
	formats/foreign/slidy/read.c \
	formats/foreign/slidy/replay.c \
	formats/foreign/slidy/slidy.h \
	formats/foreign/rush/cars.c formats/foreign/rush/cars.h \
	formats/foreign/rush/choose.c formats/foreign/rush/choose.h \
	formats/foreign/rush/classify.c formats/foreign/rush/classify.h \
	formats/foreign/rush/drawing.c formats/foreign/rush/drawing.h \
	formats/foreign/rush/find.c formats/foreign/rush/find.h \
	formats/foreign/rush/games.h \
	formats/foreign/rush/jam.c \
	formats/foreign/rush/klotski.c \
	formats/foreign/rush/layout.c formats/foreign/rush/layout.h \
	formats/foreign/rush/marked.c \
	formats/foreign/rush/moves.c formats/foreign/rush/moves.h \
	formats/foreign/rush/puzzle.c formats/foreign/rush/puzzle.h \
	formats/foreign/rush/rows.c formats/foreign/rush/rows.h \
	formats/foreign/rush/rush.c \
	formats/foreign/rush/suggest.c \
	formats/foreign/rush/write.c formats/foreign/rush/write.h \
	formats/foreign/tatham/description.c \
	formats/foreign/tatham/id.c \
	formats/foreign/tatham/save.c \
	formats/foreign/tatham/tatham.h \
	formats/foreign/tatham/write.c \
	formats/foreign/tws/blocks.c \
	formats/foreign/tws/moves.c \
	formats/foreign/tws/puzzle.c \
	formats/foreign/tws/read.c \
	formats/foreign/tws/tws.h \
	formats/foreign/tws/write.c \
	formats/dispatch/detect.c formats/dispatch/detect.h \
	formats/dispatch/joiner.c formats/dispatch/joiner.h \
	formats/dispatch/reader.c \
	formats/dispatch/table.c formats/dispatch/table.h

dist_pkgdata_DATA = formats/native/schema/puzzle.schema.json formats/native/pack/pack.schema.json

include formats/pictures/local.mk
include formats/commands/local.mk
include formats/call/local.mk
include formats/position/local.mk
