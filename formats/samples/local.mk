libcore_la_SOURCES += \
	formats/samples/binary_read.c \
	formats/samples/binary_write.c \
	formats/samples/common.c \
	formats/samples/common.h \
	formats/samples/extbinary_read.c \
	formats/samples/extbinary_write.c \
	formats/samples/gcov_read.c \
	formats/samples/layout.h \
	formats/samples/metadata_read.c \
	formats/samples/plan.c \
	formats/samples/plan.h \
	formats/samples/records_read.c \
	formats/samples/records_read.h \
	formats/samples/records_write.c \
	formats/samples/records_write.h \
	formats/samples/tables_read.c \
	formats/samples/text_read.c \
	formats/samples/text_scan.c \
	formats/samples/text_scan.h \
	formats/samples/text_write.c \
	formats/viewers/folded_write.c \
	formats/viewers/pprof_write.c \
	formats/viewers/viewers.h \
	src/model/samples.c \
	src/model/samples.h \
	src/samples/builder.c \
	src/samples/builder.h \
	src/samples/merge.c \
	src/samples/tidy.c \
	src/export/choice.c \
	src/export/choice.h
libui_a_SOURCES += \
	ui/export/destination.c \
	ui/export/destination.h \
	ui/export/export.c \
	ui/export/export.h \
	ui/export/stacks.c \
	ui/export/stacks.h
check_PROGRAMS += \
	tests/samples/export_test \
	tests/samples/read_test \
	tests/samples/round_trip_test
dist_check_SCRIPTS += \
	tests/interop/compilers.sh \
	tests/interop/pprof.sh
EXTRA_DIST += \
	tests/interop/contexts.txt \
	tests/interop/corpus.py \
	tests/interop/corpus.sh \
	tests/interop/lines.txt \
	tests/interop/program.cpp
