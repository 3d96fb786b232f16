libui_a_SOURCES += \
	%D%/demangling.c \
	%D%/session.c \
	%D%/session.h \
	%D%/settings.h \
	%D%/tree_choice.c \
	%D%/tree_choice.h
