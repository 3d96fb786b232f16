libcore_la_SOURCES += \
	%D%/comparison.c \
	%D%/comparison.h \
	%D%/heap_contexts.c \
	%D%/heap_contexts.h \
	%D%/judging.c \
	%D%/loose.c \
	%D%/matching.c \
	%D%/matching.h \
	%D%/pair_list.c \
	%D%/pair_list.h \
	%D%/paired_details.c \
	%D%/paired_details.h \
	%D%/pairing.c \
	%D%/pairing.h \
	%D%/sample_changes.c \
	%D%/sample_changes.h \
	%D%/sides.c \
	%D%/sides.h \
	%D%/similarity.c \
	%D%/similarity.h \
	%D%/startup.c \
	%D%/startup.h \
	%D%/tree_alignment.c \
	%D%/tree_alignment.h
