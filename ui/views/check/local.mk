libui_a_SOURCES += \
	%D%/check.c \
	%D%/findings.c \
	%D%/findings.h \
	%D%/verdict.c \
	%D%/verdict.h
