libcore_la_SOURCES += \
	formats/heap/data_access.c \
	formats/heap/data_access.h \
	formats/heap/id_map.h \
	formats/heap/layout.c \
	formats/heap/layout.h \
	formats/heap/radix.c \
	formats/heap/radix.h \
	formats/heap/raw_read.c \
	formats/heap/records.c \
	formats/heap/records.h \
	formats/heap/section.h \
	formats/heap/section_read.c \
	formats/heap/section_write.c \
	formats/heap/symbolise.c \
	formats/heap/symbolise.h \
	formats/heap/yaml_events.c \
	formats/heap/yaml_events.h \
	formats/heap/yaml_read.c \
	formats/heap/yaml_write.c \
	src/heap/builder.c \
	src/heap/builder.h \
	src/heap/count.c \
	src/heap/merge.c \
	src/heap/weigh.c \
	src/heap/weigh.h \
	src/model/heap.c \
	src/model/heap.h
