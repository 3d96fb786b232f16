libcore_la_SOURCES += \
	src/compare/comparison.c \
	src/compare/comparison.h
