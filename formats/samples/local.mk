libcore_la_SOURCES += \
	formats/samples/text_read.c \
	src/model/samples.h
