check_PROGRAMS += %D%/allocation_test %D%/comparison_test %D%/ranking_test %D%/views_test
dist_check_SCRIPTS += %D%/value_overlap.sh
%C%_allocation_test_SOURCES = %D%/allocation_test.c tests/robust/allocator.c
EXTRA_DIST += %D%/overlap_corpus.sh

if HAVE_LIBDW
dist_check_SCRIPTS += %D%/base_binary.sh
endif
