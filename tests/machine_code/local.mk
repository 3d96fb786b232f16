dist_check_SCRIPTS += %D%/calls.sh %D%/uncertain_calls.sh
EXTRA_DIST += %D%/small_programs.sh %D%/tally.c %D%/tally.sh

if HAVE_LIBDW
if HAVE_CAPSTONE
dist_check_SCRIPTS += %D%/aarch64.sh %D%/allocations.sh
endif
endif
