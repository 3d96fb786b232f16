libui_a_SOURCES += \
	%D%/axis.c \
	%D%/axis.h \
	%D%/banner.c \
	%D%/lanes.c \
	%D%/lanes.h \
	%D%/paired.c \
	%D%/position_table.c \
	%D%/position_table.h \
	%D%/strip.c \
	%D%/strip.h \
	%D%/timeline.c \
	%D%/trace.c \
	%D%/trace.h
