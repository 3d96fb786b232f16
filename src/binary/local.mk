libcore_la_SOURCES += \
	src/binary/binary.h \
	src/binary/fit.c \
	src/binary/fit.h \
	src/binary/recover.c \
	src/binary/recover.h \
	src/binary/source.c \
	src/binary/source.h \
	src/binary/spellings.c \
	src/binary/spellings.h

if HAVE_LIBDW
libcore_la_SOURCES += \
	src/binary/elfutils/addresses.c \
	src/binary/elfutils/binary.c \
	src/binary/elfutils/counter_variables.c \
	src/binary/elfutils/debug_info.c \
	src/binary/elfutils/debug_info.h \
	src/binary/elfutils/elf_file.c \
	src/binary/elfutils/elf_file.h \
	src/binary/elfutils/functions.c \
	src/binary/elfutils/ranges.c \
	src/binary/elfutils/ranges.h

# The test reads its own DWARF.
check_PROGRAMS += tests/binary/binary_test
tests_binary_binary_test_SOURCES = tests/binary/binary_test.c tests/fixtures/source/collatz.c
tests_binary_binary_test_CFLAGS = $(AM_CFLAGS) -g
dist_check_SCRIPTS += tests/binary/debug_forms.sh
else
libcore_la_SOURCES += src/binary/without_libdw.c
endif

include src/function/local.mk
