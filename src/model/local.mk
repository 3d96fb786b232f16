libreader_la_SOURCES += \
	%D%/counters.h \
	%D%/findings.h \
	%D%/findings/counters.c \
	%D%/findings/examine.c \
	%D%/findings/examine.h \
	%D%/findings/list.c \
	%D%/findings/losses.c \
	%D%/findings/mixed_builds.c \
	%D%/findings/parts.h \
	%D%/findings/samples.c \
	%D%/heap.c \
	%D%/heap.h \
	%D%/heap/builder.c \
	%D%/heap/builder.h \
	%D%/heap/count_entries.c \
	%D%/heap/merge.c \
	%D%/heap/weigh.c \
	%D%/heap/weigh.h \
	%D%/location.h \
	%D%/merge/counter_sum.c \
	%D%/merge/counter_sum.h \
	%D%/merge/losses.c \
	%D%/merge/losses.h \
	%D%/merge/merge.c \
	%D%/merge/merge.h \
	%D%/merge/reservoir.c \
	%D%/merge/reservoir.h \
	%D%/merge/value_sum.h \
	%D%/name_prefetch.c \
	%D%/name_prefetch.h \
	%D%/names.c \
	%D%/names.h \
	%D%/profile.c \
	%D%/profile.h \
	%D%/samples.c \
	%D%/samples.h \
	%D%/samples/builder.c \
	%D%/samples/builder.h \
	%D%/samples/merge.c \
	%D%/samples/normalise.c \
	%D%/sources.h \
	%D%/summary/cutoffs.c \
	%D%/summary/cutoffs.h \
	%D%/summary/summary.c \
	%D%/summary/summary.h \
	%D%/traces.h

libcore_la_SOURCES += \
	%D%/merge/filter.c \
	%D%/merge/filter.h
