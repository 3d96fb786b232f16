libcore_la_SOURCES += \
	formats/load.c \
	formats/load.h \
	formats/file/content.c \
	formats/file/content.h \
	formats/file/foreign.c \
	formats/file/foreign.h \
	formats/file/gzip.c \
	formats/file/gzip.h
check_PROGRAMS += tests/load/load_test
