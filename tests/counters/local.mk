check_PROGRAMS += %D%/merge_test %D%/read_test %D%/write_test
%C%_merge_test_SOURCES = %D%/merge_test.c tests/robust/allocator.c
dist_check_SCRIPTS += %D%/toolchain.sh
libtest_a_SOURCES += %D%/support.c %D%/support.h
