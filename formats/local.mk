libreader_la_SOURCES += \
	%D%/check_binary.c \
	%D%/check_binary.h \
	%D%/directory.c \
	%D%/directory.h \
	%D%/file/content.c \
	%D%/file/content.h \
	%D%/file/foreign.c \
	%D%/file/foreign.h \
	%D%/file/gzip.c \
	%D%/file/gzip.h \
	%D%/file_list.c \
	%D%/file_list.h \
	%D%/lines.c \
	%D%/lines.h \
	%D%/load.c \
	%D%/load.h \
	%D%/packed.c \
	%D%/packed.h \
	%D%/reader.c \
	%D%/reader.h \
	%D%/recover_names.c \
	%D%/recover_names.h

libcore_la_SOURCES += \
	%D%/viewers/folded_write.c \
	%D%/viewers/pprof_write.c \
	%D%/viewers/viewers.h \
	%D%/writer.c \
	%D%/writer.h
