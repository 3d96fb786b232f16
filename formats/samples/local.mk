libcore_la_SOURCES += \
	formats/samples/layout.h \
	formats/samples/read/binary.c \
	formats/samples/read/common.c \
	formats/samples/read/common.h \
	formats/samples/read/extbinary.c \
	formats/samples/read/gcov.c \
	formats/samples/read/metadata.c \
	formats/samples/read/records.c \
	formats/samples/read/records.h \
	formats/samples/read/tables.c \
	formats/samples/read/text.c \
	formats/samples/read/text_scan.c \
	formats/samples/read/text_scan.h \
	formats/samples/write/binary.c \
	formats/samples/write/extbinary.c \
	formats/samples/write/plan.c \
	formats/samples/write/plan.h \
	formats/samples/write/records.c \
	formats/samples/write/records.h \
	formats/samples/write/text.c \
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
