check_PROGRAMS += %D%/forms_test %D%/languages_test %D%/verdict_test
dist_check_SCRIPTS += %D%/compilers_test.sh %D%/msvc_test.sh
EXTRA_DIST += %D%/accuracy.py %D%/corpus.sh %D%/cxx20.cpp %D%/msvc_accuracy.py %D%/own-trait.rs \
	%D%/valid-symbols.txt %D%/windows.cpp

if HAVE_LIBDW
dist_check_SCRIPTS += %D%/binary_test.sh
endif
