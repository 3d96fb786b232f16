if HAVE_LIBDW
if HAVE_CAPSTONE
dist_check_SCRIPTS += %D%/cargo.sh %D%/clang.sh
endif
endif
EXTRA_DIST += %D%/common.sh
