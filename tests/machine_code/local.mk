dist_check_SCRIPTS += %D%/calls.sh
EXTRA_DIST += %D%/tally.c
