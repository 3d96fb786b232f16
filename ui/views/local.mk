libui_a_SOURCES += \
	%D%/actions.h \
	%D%/view.c \
	%D%/view.h \
	%D%/views.h
