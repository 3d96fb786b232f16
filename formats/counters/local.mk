libcore_la_SOURCES += \
	formats/counters/indexed_read.c \
	src/model/counters.h \
	src/model/traces.h
