libcore_la_SOURCES += \
	src/base/arena.c \
	src/base/arena.h \
	src/base/bitset.h \
	src/base/buffer.c \
	src/base/buffer.h \
	src/base/escape.c \
	src/base/escape.h \
	src/base/index.c \
	src/base/index.h \
	src/base/job.c \
	src/base/job.h \
	src/base/limits.h \
	src/base/number.h \
	src/base/parallel.c \
	src/base/parallel.h \
	src/base/sort.c \
	src/base/sort.h \
	src/base/text.c \
	src/base/text.h \
	src/base/vec.c \
	src/base/vec.h \
	src/model/location.h \
	src/model/names.c \
	src/model/names.h \
	src/model/profile.c \
	src/model/profile.h \
	formats/cursor.c \
	formats/cursor.h \
	formats/lines.c \
	formats/lines.h \
	formats/packed.c \
	formats/packed.h \
	formats/reader.c \
	formats/reader.h \
	formats/writer.c \
	formats/writer.h
libtest_a_SOURCES += \
	tests/support/test.c \
	tests/support/test.h
check_PROGRAMS += \
	tests/base/sort_test
