libui_a_SOURCES += \
	%D%/choice.c \
	%D%/counters.c \
	%D%/links.c \
	%D%/page.c \
	%D%/page.h \
	%D%/parts.h \
	%D%/relation_table.c \
	%D%/relation_table.h \
	%D%/source.c \
	%D%/usage.c \
	%D%/value_sites.c
