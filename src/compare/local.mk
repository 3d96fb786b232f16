libcore_la_SOURCES += \
	src/compare/comparison.c \
	src/compare/comparison.h \
	src/compare/details.c \
	src/compare/details.h \
	src/compare/judging.c \
	src/compare/loose.c \
	src/compare/matching.c \
	src/compare/matching.h \
	src/compare/pairing.c \
	src/compare/pairing.h \
	src/compare/sample_changes.c \
	src/compare/sample_changes.h \
	src/compare/sides.c \
	src/compare/sides.h \
	src/compare/similarity.c \
	src/compare/similarity.h \
	src/compare/startup.c \
	src/compare/startup.h \
	src/timeline/link_order.c \
	src/timeline/link_order.h \
	src/timeline/timeline.c \
	src/timeline/timeline.h

libui_a_SOURCES += \
	ui/export/order.c \
	ui/export/order.h \
	ui/views/compare/functions.c \
	ui/views/compare/header.c \
	ui/views/compare/header.h \
	ui/views/compare/page.c \
	ui/views/compare/page.h \
	ui/views/compare/page_columns.c \
	ui/views/compare/page_columns.h \
	ui/views/compare/page_tables.c \
	ui/views/compare/statuses.c \
	ui/views/compare/statuses.h \
	ui/views/timeline/axis.c \
	ui/views/timeline/axis.h \
	ui/views/timeline/banner.c \
	ui/views/timeline/lanes.c \
	ui/views/timeline/lanes.h \
	ui/views/timeline/paired.c \
	ui/views/timeline/placings.c \
	ui/views/timeline/placings.h \
	ui/views/timeline/strip.c \
	ui/views/timeline/strip.h \
	ui/views/timeline/timeline.c \
	ui/views/timeline/trace.c \
	ui/views/timeline/trace.h

check_PROGRAMS += tests/compare/allocation_test
check_PROGRAMS += tests/compare/comparison_test
check_PROGRAMS += tests/compare/views_test
check_PROGRAMS += tests/timeline/timeline_test
dist_check_SCRIPTS += tests/timeline/order_lld.sh
EXTRA_DIST += tests/compare/overlap_corpus.sh
tests_compare_allocation_test_SOURCES = tests/compare/allocation_test.c tests/robust/allocator.c
