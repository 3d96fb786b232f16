libreader_la_SOURCES += \
	%D%/layout.h \
	%D%/read/binary.c \
	%D%/read/binary_parts.h \
	%D%/read/binary_records.c \
	%D%/read/common.c \
	%D%/read/common.h \
	%D%/read/extbinary.c \
	%D%/read/gcov.c \
	%D%/read/metadata.c \
	%D%/read/tables.c \
	%D%/read/text.c \
	%D%/read/text_scan.c \
	%D%/read/text_scan.h

libcore_la_SOURCES += \
	%D%/write/binary.c \
	%D%/write/binary_parts.c \
	%D%/write/binary_parts.h \
	%D%/write/extbinary.c \
	%D%/write/plan.c \
	%D%/write/plan.h \
	%D%/write/text.c
