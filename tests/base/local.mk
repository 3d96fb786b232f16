check_PROGRAMS += %D%/sort_test
