libcore_la_SOURCES += \
	src/trees/tree.h \
	src/analysis/ranking.h \
	src/analysis/study.h \
	src/analysis/summary.h
