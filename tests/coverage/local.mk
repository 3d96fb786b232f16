if HAVE_LIBDW
dist_check_SCRIPTS += %D%/lcov.sh
endif
EXTRA_DIST += %D%/programs
