libcore_la_SOURCES += \
	formats/heap/raw_read.c \
	src/model/heap.h \
	src/heap/weigh.h
