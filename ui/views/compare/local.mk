libui_a_SOURCES += \
	%D%/cells.c \
	%D%/cells.h \
	%D%/functions.c \
	%D%/header.c \
	%D%/header.h \
	%D%/page.c \
	%D%/page.h \
	%D%/page_columns.c \
	%D%/page_columns.h \
	%D%/page_tables.c \
	%D%/pair_table.c \
	%D%/pair_table.h
