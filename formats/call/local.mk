pkginclude_HEADERS += formats/include/slidengine/call.h
libinside_la_SOURCES += \
	formats/call/call.c \
	formats/call/replies.c formats/call/replies.h \
	formats/call/request.c formats/call/request.h
