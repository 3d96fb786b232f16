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
	ui/export/order.h

check_PROGRAMS += tests/compare/comparison_test
