libui_a_SOURCES += \
	%D%/lines.c
