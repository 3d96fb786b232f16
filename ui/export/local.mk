libui_a_SOURCES += \
	%D%/export.c \
	%D%/export.h \
	%D%/order.c \
	%D%/order.h \
	%D%/stacks.c \
	%D%/stacks.h
