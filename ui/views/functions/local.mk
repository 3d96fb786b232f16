libui_a_SOURCES += \
	%D%/functions.c \
	%D%/ran_notes.c \
	%D%/ran_notes.h
