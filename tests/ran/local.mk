check_PROGRAMS += %D%/ran_test
if HAVE_LIBDW
dist_check_SCRIPTS += %D%/mapped.sh %D%/omitted.sh
endif
EXTRA_DIST += %D%/compare_with_llvm_cov.py %D%/shop.proftext
