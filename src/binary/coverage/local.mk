libcore_la_SOURCES += \
	%D%/branches.c \
	%D%/branches.h \
	%D%/coverage.c \
	%D%/coverage.h \
	%D%/function_coverage.c \
	%D%/function_coverage.h \
	%D%/regions.c \
	%D%/regions.h \
	%D%/text_counts.c \
	%D%/text_counts.h
