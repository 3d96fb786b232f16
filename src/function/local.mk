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

check_PROGRAMS += tests/function/usage_test
