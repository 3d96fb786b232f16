dist_check_SCRIPTS += %D%/compilers.sh %D%/odd_files.sh %D%/pprof.sh %D%/releases.sh
EXTRA_DIST += \
	%D%/cases \
	%D%/contexts.txt \
	%D%/corpus.py \
	%D%/corpus.sh \
	%D%/lines.txt \
	%D%/program.cpp
