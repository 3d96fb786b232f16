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
	src/heap/allocations.c \
	src/heap/allocations.h \
	src/heap/builder.c \
	src/heap/builder.h \
	src/heap/changes.c \
	src/heap/changes.h \
	src/heap/count.c \
	src/heap/measures.c \
	src/heap/measures.h \
	src/heap/merge.c \
	src/heap/sites.c \
	src/heap/sites.h \
	src/heap/weigh.c \
	src/heap/weigh.h \
	src/model/heap.c \
	src/model/heap.h
libui_a_SOURCES += \
	ui/views/heap/cells.c \
	ui/views/heap/frames.c \
	ui/views/heap/frames.h \
	ui/views/heap/heap.h \
	ui/views/heap/notes.c \
	ui/views/heap/notes.h \
	ui/views/heap/page.c \
	ui/views/heap/paired.c \
	ui/views/heap/rows.h \
	ui/views/heap/tab.c \
	ui/views/heap/table.c
check_PROGRAMS += \
	tests/heap/analysis_test \
	tests/heap/formats_test \
	tests/heap/view_test
libtest_a_SOURCES += \
	tests/heap/random_heap.c \
	tests/heap/random_heap.h
dist_check_SCRIPTS += \
	tests/heap/llvm_test.sh

if HAVE_LIBDW
# The test reads its own DWARF.
check_PROGRAMS += tests/heap/raw_test
tests_heap_raw_test_CFLAGS = $(AM_CFLAGS) -g
endif
