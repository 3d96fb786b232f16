check_PROGRAMS += %D%/manual_test
dist_check_SCRIPTS += %D%/completion_test.sh %D%/pages_test.sh
EXTRA_DIST += %D%/pages.py
