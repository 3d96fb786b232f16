libui_a_SOURCES += \
	%D%/flags.c \
	%D%/info.c \
	%D%/info.h \
	%D%/totals.c
