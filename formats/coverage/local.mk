libcore_la_SOURCES += \
	%D%/lcov_write.c \
	%D%/lcov_write.h \
	%D%/read.c \
	%D%/read.h
