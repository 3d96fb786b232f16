libcore_la_SOURCES += \
	src/binary/binary.h \
	src/binary/recover.c \
	src/binary/recover.h \
	src/binary/source.c \
	src/binary/source.h \
	src/binary/spellings.c \
	src/binary/spellings.h \
	src/function/mentions.c \
	src/function/mentions.h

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
else
libcore_la_SOURCES += src/binary/without_libdw.c
endif
