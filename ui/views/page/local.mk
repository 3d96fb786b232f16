libui_a_SOURCES += \
	%D%/choice.c \
	%D%/columns.c \
	%D%/counters.c \
	%D%/coverage.c \
	%D%/head.c \
	%D%/page.c \
	%D%/page.h \
	%D%/paired_sections.c \
	%D%/parts.h \
	%D%/rows.c \
	%D%/sections.c \
	%D%/source.c
