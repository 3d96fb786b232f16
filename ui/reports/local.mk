libui_a_SOURCES += \
	%D%/csv.c \
	%D%/destination.c \
	%D%/destination.h \
	%D%/fifo.c \
	%D%/fifo.h \
	%D%/fields.c \
	%D%/fields.h \
	%D%/json_report.c \
	%D%/overwrite.c \
	%D%/overwrite.h \
	%D%/print.c \
	%D%/report.h \
	%D%/text.c
