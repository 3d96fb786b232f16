libcore_la_SOURCES += \
	formats/counters/indexed/plan.c \
	formats/counters/indexed/plan.h \
	formats/counters/indexed/read.c \
	formats/counters/indexed/references.c \
	formats/counters/indexed/references.h \
	formats/counters/indexed/table.c \
	formats/counters/indexed/table.h \
	formats/counters/indexed/write.c \
	formats/counters/layout.c \
	formats/counters/layout.h \
	formats/counters/name_blob.c \
	formats/counters/name_blob.h \
	formats/counters/needs.c \
	formats/counters/needs.h \
	formats/counters/raw/correlate.c \
	formats/counters/raw/module.c \
	formats/counters/raw/module.h \
	formats/counters/raw/read.c \
	formats/counters/raw/records.c \
	formats/counters/raw/records.h \
	formats/counters/raw/symbols.c \
	formats/counters/raw/symbols.h \
	formats/counters/releases.c \
	formats/counters/releases.h \
	formats/counters/selection.c \
	formats/counters/selection.h \
	formats/counters/text_read.c \
	formats/counters/text_write.c \
	formats/counters/values.c \
	formats/counters/values.h \
	formats/directory.c \
	formats/directory.h \
	formats/listing.c \
	formats/listing.h \
	src/analysis/warnings.c \
	src/analysis/warnings.h \
	src/merge/counter_sum.c \
	src/merge/counter_sum.h \
	src/merge/merge.c \
	src/merge/merge.h \
	src/merge/reservoir.c \
	src/merge/reservoir.h \
	src/model/counters.h \
	src/model/traces.h
check_PROGRAMS += \
	tests/counters/merge_test \
	tests/counters/read_test \
	tests/counters/write_test
dist_check_SCRIPTS += \
	tests/counters/toolchain.sh
libtest_a_SOURCES += \
	tests/counters/support.c \
	tests/counters/support.h
tests_counters_merge_test_SOURCES = \
	tests/counters/merge_test.c \
	tests/robust/allocator.c
