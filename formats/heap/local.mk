libreader_la_SOURCES += \
	%D%/data_access.c \
	%D%/data_access.h \
	%D%/id_map.h \
	%D%/layout.c \
	%D%/layout.h \
	%D%/raw_read.c \
	%D%/section.h \
	%D%/section_read.c \
	%D%/symbolise.c \
	%D%/symbolise.h \
	%D%/yaml_events.c \
	%D%/yaml_events.h \
	%D%/yaml_read.c

libcore_la_SOURCES += \
	%D%/by_function.c \
	%D%/by_function.h \
	%D%/radix.c \
	%D%/radix.h \
	%D%/section_write.c \
	%D%/yaml_write.c
