libui_a_SOURCES += \
	%D%/commands.c \
	%D%/commands.h \
	%D%/complete.c \
	%D%/complete.h \
	%D%/help.c \
	%D%/help.h \
	%D%/merge/merge.c \
	%D%/merge/merge.h \
	%D%/merge/request.c \
	%D%/merge/request.h \
	%D%/operands.c \
	%D%/operands.h \
	%D%/option_table.c \
	%D%/option_table.h \
	%D%/options.c \
	%D%/options.h \
	%D%/run.c \
	%D%/run.h \
	%D%/stderr.c \
	%D%/stderr.h

bin_PROGRAMS = pgoview
pgoview_SOURCES = %D%/main.c
pgoview_LDADD = libui.a libcore.la libreader.la $(UI_LIBS)
