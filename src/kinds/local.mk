libcore_la_SOURCES += \
	%D%/counters/tree.c \
	%D%/name_index.c \
	%D%/name_index.h \
	%D%/relations.c \
	%D%/relations.h \
	%D%/samples/tree.c
