libreader_la_SOURCES += \
	%D%/arena.c \
	%D%/arena.h \
	%D%/bitset.h \
	%D%/buffer.c \
	%D%/buffer.h \
	%D%/cursor.c \
	%D%/cursor.h \
	%D%/index.c \
	%D%/index.h \
	%D%/job.c \
	%D%/job.h \
	%D%/limits.h \
	%D%/number.h \
	%D%/parallel.c \
	%D%/parallel.h \
	%D%/sort.c \
	%D%/sort.h \
	%D%/text.h \
	%D%/vec.c \
	%D%/vec.h \
	%D%/wide.h

libcore_la_SOURCES += \
	%D%/escape.c \
	%D%/escape.h \
	%D%/introsort.c \
	%D%/introsort.h \
	%D%/text.c \
	%D%/typos.c \
	%D%/typos.h
