libcore_la_SOURCES += \
	src/pgoview.h \
	formats/load.c \
	formats/load.h
