libui_a_SOURCES += \
	%D%/cells.c \
	%D%/cells.h \
	%D%/functions.c \
	%D%/header.c \
	%D%/header.h \
	%D%/pair_table.c \
	%D%/pair_table.h
