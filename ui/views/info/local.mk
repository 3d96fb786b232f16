libui_a_SOURCES += \
	%D%/info.c
