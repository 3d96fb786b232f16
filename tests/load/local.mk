check_PROGRAMS += %D%/load_test
