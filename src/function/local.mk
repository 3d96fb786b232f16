libcore_la_SOURCES += \
	src/function/gather.h \
	src/function/gather_heap.c \
	src/function/gather_samples.c \
	src/function/listing.c \
	src/function/listing.h \
	src/function/mentions.c \
	src/function/mentions.h \
	src/function/records.c \
	src/function/records.h \
	src/function/relations.c \
	src/function/relations.h \
	src/function/standing.c \
	src/function/standing.h \
	src/function/usage.c \
	src/function/usage.h

libui_a_SOURCES += \
	ui/views/page/choice.c \
	ui/views/page/counters.c \
	ui/views/page/links.c \
	ui/views/page/page.c \
	ui/views/page/page.h \
	ui/views/page/parts.h \
	ui/views/page/relation_table.c \
	ui/views/page/relation_table.h \
	ui/views/page/source.c \
	ui/views/page/usage.c \
	ui/views/page/value_sites.c

check_PROGRAMS += tests/function/usage_test

# The test reads its own DWARF.
check_PROGRAMS += tests/function/page_test
tests_function_page_test_SOURCES = tests/function/page_test.c tests/fixtures/source/collatz.c
tests_function_page_test_CFLAGS = $(AM_CFLAGS) -g
