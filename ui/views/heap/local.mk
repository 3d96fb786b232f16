libui_a_SOURCES += \
	%D%/cells.c \
	%D%/frames.c \
	%D%/heap.h \
	%D%/notes.c \
	%D%/page.c \
	%D%/paired.c \
	%D%/rows.h \
	%D%/tab.c \
	%D%/table.c
