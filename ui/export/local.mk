libui_a_SOURCES += \
	%D%/export.c \
	%D%/export.h \
	%D%/order.c \
	%D%/stacks.c \
	%D%/writers.h
