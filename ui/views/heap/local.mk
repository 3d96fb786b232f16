libui_a_SOURCES += \
	%D%/cells.c \
	%D%/frames.c \
	%D%/frames.h \
	%D%/heap.h \
	%D%/notes.c \
	%D%/notes.h \
	%D%/page.c \
	%D%/paired.c \
	%D%/rows.h \
	%D%/tab.c \
	%D%/table.c
