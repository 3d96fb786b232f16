libcore_la_SOURCES += \
	src/analysis/cutoffs.c \
	src/analysis/cutoffs.h \
	src/analysis/ranking.c \
	src/analysis/ranking.h \
	src/analysis/study.c \
	src/analysis/study.h \
	src/analysis/summary.c \
	src/analysis/summary.h \
	src/trees/align.c \
	src/trees/align.h \
	src/trees/grow.h \
	src/trees/reshape.c \
	src/trees/reshape.h \
	src/trees/scopes.c \
	src/trees/siblings.c \
	src/trees/siblings.h \
	src/trees/stacks.c \
	src/trees/tree.c \
	src/trees/tree.h \
	src/trees/trie.c \
	src/trees/trie.h

check_PROGRAMS += \
	tests/trees/property_test \
	tests/trees/summary_test \
	tests/trees/tabs_test

libui_a_SOURCES += \
	ui/views/trees/columns.c \
	ui/views/trees/columns.h \
	ui/views/trees/flame/boxes.c \
	ui/views/trees/flame/boxes.h \
	ui/views/trees/flame/draw.c \
	ui/views/trees/flame/draw.h \
	ui/views/trees/flame/flame.c \
	ui/views/trees/guides.c \
	ui/views/trees/guides.h \
	ui/views/trees/list/branches.c \
	ui/views/trees/list/branches.h \
	ui/views/trees/list/report.c \
	ui/views/trees/list/report.h \
	ui/views/trees/list/tree.c \
	ui/views/trees/order.c \
	ui/views/trees/order.h \
	ui/views/trees/outline.c \
	ui/views/trees/outline.h \
	ui/views/trees/remarks.c \
	ui/views/trees/remarks.h \
	ui/views/trees/scene.c \
	ui/views/trees/scene.h \
	ui/views/trees/search.c \
	ui/views/trees/search.h
