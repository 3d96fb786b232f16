check_PROGRAMS += %D%/manual_test
dist_check_SCRIPTS += %D%/completion_test.sh
