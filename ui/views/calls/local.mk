libui_a_SOURCES += \
	%D%/calls.c
