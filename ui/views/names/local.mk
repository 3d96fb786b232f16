libui_a_SOURCES += \
	%D%/name_page.c \
	%D%/name_page.h \
	%D%/names.c
