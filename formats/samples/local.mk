libcore_la_SOURCES += \
	formats/samples/binary_read.c \
	formats/samples/common.c \
	formats/samples/common.h \
	formats/samples/extbinary_read.c \
	formats/samples/gcov_read.c \
	formats/samples/layout.h \
	formats/samples/metadata_read.c \
	formats/samples/records.h \
	formats/samples/records_read.c \
	formats/samples/tables_read.c \
	formats/samples/text_read.c \
	src/model/samples.h \
	src/samples/builder.c \
	src/samples/builder.h \
	src/samples/merge.c \
	src/samples/tidy.c
