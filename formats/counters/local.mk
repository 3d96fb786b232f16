libcore_la_SOURCES += \
	formats/counters/indexed_read.c \
	formats/counters/layout.c \
	formats/counters/layout.h \
	formats/counters/name_blob.c \
	formats/counters/name_blob.h \
	formats/counters/raw_read.c \
	formats/counters/references.c \
	formats/counters/references.h \
	formats/counters/releases.c \
	formats/counters/releases.h \
	formats/counters/selection.c \
	formats/counters/selection.h \
	formats/counters/text_read.c \
	formats/counters/text_write.c \
	formats/counters/values.c \
	formats/counters/values.h \
	src/analysis/warnings.c \
	src/analysis/warnings.h \
	src/model/counter_sum.c \
	src/model/counter_sum.h \
	src/model/counters.h \
	src/model/traces.h
