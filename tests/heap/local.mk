check_PROGRAMS += %D%/analysis_test %D%/formats_test %D%/view_test
libtest_a_SOURCES += %D%/random_heap.c %D%/random_heap.h

if HAVE_LIBDW
dist_check_SCRIPTS += %D%/llvm_test.sh %D%/wrapper_test.sh
# The test reads its own DWARF.
check_PROGRAMS += %D%/raw_test
%C%_raw_test_CFLAGS = $(AM_CFLAGS) -g
endif
