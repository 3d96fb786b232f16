libui_a_SOURCES += \
	%D%/calls.c \
	%D%/calls.h
