libui_a_SOURCES += \
	%D%/export.c \
	%D%/export.h \
	%D%/order.c \
	%D%/stacks.c \
	%D%/svg.c \
	%D%/svg.h \
	%D%/writers.h
