libcore_la_SOURCES += \
	%D%/read.c \
	%D%/read.h
