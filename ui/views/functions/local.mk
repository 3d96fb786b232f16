libui_a_SOURCES += \
	%D%/functions.c
