libcore_la_SOURCES += \
	%D%/export_selection.c \
	%D%/export_selection.h \
	%D%/function_totals.c \
	%D%/function_totals.h \
	%D%/heap/allocations.c \
	%D%/heap/allocations.h \
	%D%/heap/measures.c \
	%D%/heap/measures.h \
	%D%/heap/sites.c \
	%D%/heap/sites.h \
	%D%/hot_lines.c \
	%D%/hot_lines.h \
	%D%/name_source.h \
	%D%/names/audit.c \
	%D%/names/audit.h \
	%D%/names/suggest.c \
	%D%/names/suggest.h \
	%D%/ranked_rows.c \
	%D%/ranked_rows.h \
	%D%/source_listing.c \
	%D%/source_listing.h \
	%D%/study.c \
	%D%/study.h \
	%D%/timeline/link_order.c \
	%D%/timeline/link_order.h \
	%D%/timeline/timeline.c \
	%D%/timeline/timeline.h
