pkginclude_HEADERS += formats/include/slidengine/position.h
libinside_la_SOURCES += \
	formats/position/board.c \
	formats/position/distance.c \
	formats/position/family.c formats/position/family.h \
	formats/position/step.c
