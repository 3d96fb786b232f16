libcore_la_SOURCES += \
	src/compare/comparison.h
