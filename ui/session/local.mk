libui_a_SOURCES += \
	%D%/session.c \
	%D%/session.h \
	%D%/settings.h
