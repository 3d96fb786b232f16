check_PROGRAMS += %D%/sort_test %D%/wide_test
