libcore_la_SOURCES += \
	%D%/counters/counters.h \
	%D%/counters/facts.c \
	%D%/counters/findings.c \
	%D%/counters/kind.c \
	%D%/counters/names.c \
	%D%/counters/tree.c \
	%D%/facts.h \
	%D%/findings.h \
	%D%/heap/kind.c \
	%D%/kind.c \
	%D%/kind.h \
	%D%/name_index.c \
	%D%/name_index.h \
	%D%/name_uses.h \
	%D%/relations.c \
	%D%/relations.h \
	%D%/samples/facts.c \
	%D%/samples/kind.c \
	%D%/samples/names.c \
	%D%/samples/ranking.c \
	%D%/samples/samples.h \
	%D%/samples/tree.c \
	%D%/traces/kind.c
