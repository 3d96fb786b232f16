libcore_la_SOURCES += \
	formats/heap/data_access.c \
	formats/heap/data_access.h \
	formats/heap/id_map.h \
	formats/heap/layout.c \
	formats/heap/layout.h \
	formats/heap/raw_read.c \
	formats/heap/section.h \
	formats/heap/section_read.c \
	src/heap/builder.c \
	src/heap/builder.h \
	src/heap/count.c \
	src/heap/merge.c \
	src/heap/weigh.c \
	src/heap/weigh.h \
	src/model/heap.c \
	src/model/heap.h
