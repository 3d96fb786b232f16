check_PROGRAMS += %D%/findings_test
EXTRA_DIST += %D%/cases %D%/corpus.sh

if HAVE_LIBDW
dist_check_SCRIPTS += %D%/builds.sh %D%/rust.sh
endif
