check_PROGRAMS += %D%/mapping_test
if HAVE_LIBDW
dist_check_SCRIPTS += %D%/lcov.sh %D%/pages.sh
if HAVE_CAPSTONE
dist_check_SCRIPTS += %D%/calls.sh
endif
endif
EXTRA_DIST += %D%/programs %D%/small_programs.sh
