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
	tests/trees/summary_test
