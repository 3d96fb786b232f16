libui_a_SOURCES += \
	%D%/export.c \
	%D%/export.h \
	%D%/lcov.c \
	%D%/losses.c \
	%D%/losses.h \
	%D%/order.c \
	%D%/save.c \
	%D%/save.h \
	%D%/stacks.c \
	%D%/svg.c \
	%D%/svg.h \
	%D%/writers.h
