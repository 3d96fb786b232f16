libcore_la_SOURCES += \
	src/binary/binary.h \
	src/binary/recover.h
