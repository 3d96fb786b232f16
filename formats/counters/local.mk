libreader_la_SOURCES += \
	%D%/indexed/read.c \
	%D%/indexed/references.c \
	%D%/indexed/references.h \
	%D%/layout.c \
	%D%/layout.h \
	%D%/name_blob.c \
	%D%/name_blob.h \
	%D%/raw/add_records.c \
	%D%/raw/add_records.h \
	%D%/raw/addresses.c \
	%D%/raw/addresses.h \
	%D%/raw/correlate.c \
	%D%/raw/file_layout.c \
	%D%/raw/file_layout.h \
	%D%/raw/module.c \
	%D%/raw/module.h \
	%D%/raw/read.c \
	%D%/raw/repeats.c \
	%D%/raw/repeats.h \
	%D%/raw/symbols.c \
	%D%/raw/symbols.h \
	%D%/releases.c \
	%D%/releases.h \
	%D%/text_read.c \
	%D%/values.c \
	%D%/values.h

libcore_la_SOURCES += \
	%D%/indexed/plan.c \
	%D%/indexed/plan.h \
	%D%/indexed/write.c \
	%D%/indexed/write_table.c \
	%D%/indexed/write_table.h \
	%D%/program_records.c \
	%D%/program_records.h \
	%D%/release_limits.c \
	%D%/release_limits.h \
	%D%/selection.c \
	%D%/selection.h \
	%D%/text_write.c
