libcore_la_SOURCES += \
	%D%/coverage.c \
	%D%/coverage.h \
	%D%/regions.c \
	%D%/regions.h \
	%D%/text_counts.c \
	%D%/text_counts.h
