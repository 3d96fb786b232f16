libreader_la_SOURCES += \
	%D%/binary.h \
	%D%/chain.c \
	%D%/image.c \
	%D%/image.h \
	%D%/spellings.c \
	%D%/spellings.h

libcore_la_SOURCES += \
	%D%/probe_descriptors.c \
	%D%/probe_descriptors.h \
	%D%/source.c \
	%D%/source.h \
	%D%/source_paths.c \
	%D%/source_paths.h

if HAVE_LIBDW
libreader_la_SOURCES += \
	%D%/elfutils/addresses.c \
	%D%/elfutils/binary.c \
	%D%/elfutils/counter_variables.c \
	%D%/elfutils/debug_info.c \
	%D%/elfutils/debug_info.h \
	%D%/elfutils/defined_functions.c \
	%D%/elfutils/dwarf_sections.c \
	%D%/elfutils/dwarf_sections.h \
	%D%/elfutils/elf_file.c \
	%D%/elfutils/elf_file.h \
	%D%/elfutils/functions.c \
	%D%/elfutils/image.c \
	%D%/elfutils/line_table.c \
	%D%/elfutils/line_table.h \
	%D%/elfutils/object_dwarf.c \
	%D%/elfutils/object_dwarf.h \
	%D%/elfutils/ranges.c \
	%D%/elfutils/ranges.h \
	%D%/elfutils/split_units.c
else
libreader_la_SOURCES += \
	%D%/without_libdw.c
endif
