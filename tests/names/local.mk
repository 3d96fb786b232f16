check_PROGRAMS += %D%/forms_test %D%/verdict_test
EXTRA_DIST += %D%/accuracy.py %D%/corpus.sh %D%/valid-symbols.txt

if HAVE_LIBDW
dist_check_SCRIPTS += %D%/binary_test.sh
endif
