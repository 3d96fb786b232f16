check_PROGRAMS += %D%/forms_test %D%/verdict_test
dist_check_SCRIPTS += %D%/binary_test.sh
EXTRA_DIST += %D%/accuracy.py %D%/corpus.sh %D%/valid-symbols.txt
