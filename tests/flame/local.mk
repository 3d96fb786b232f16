check_PROGRAMS += %D%/flame_test
dist_check_SCRIPTS += %D%/svg.sh
EXTRA_DIST += %D%/svg.py
