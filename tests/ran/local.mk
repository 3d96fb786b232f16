check_PROGRAMS += %D%/ran_test
if HAVE_LIBDW
dist_check_SCRIPTS += %D%/omitted.sh
endif
EXTRA_DIST += %D%/shop.proftext
