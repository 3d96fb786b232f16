libreader_la_SOURCES += \
	%D%/check_binary.c \
	%D%/check_binary.h \
	%D%/file/content.c \
	%D%/file/content.h \
	%D%/file/foreign.c \
	%D%/file/foreign.h \
	%D%/file/members.c \
	%D%/file/members.h \
	%D%/file/recognise.c \
	%D%/file/recognise.h \
	%D%/file/unpack.c \
	%D%/file/unpack.h \
	%D%/lines.c \
	%D%/lines.h \
	%D%/load.c \
	%D%/load.h \
	%D%/load_file.c \
	%D%/load_file.h \
	%D%/merging/collection.c \
	%D%/merging/collection.h \
	%D%/merging/file_list.c \
	%D%/merging/file_list.h \
	%D%/merging/file_names.c \
	%D%/merging/file_names.h \
	%D%/merging/group.c \
	%D%/merging/group.h \
	%D%/merging/merge_files.c \
	%D%/merging/merge_files.h \
	%D%/packed.c \
	%D%/packed.h \
	%D%/reader.c \
	%D%/reader.h \
	%D%/recover_names.c \
	%D%/recover_names.h

libcore_la_SOURCES += \
	%D%/merging/write_merged.c \
	%D%/merging/write_merged.h \
	%D%/packer.c \
	%D%/packer.h \
	%D%/viewers/folded_write.c \
	%D%/viewers/pprof_write.c \
	%D%/viewers/viewers.h \
	%D%/writer.c \
	%D%/writer.h
