dist_check_SCRIPTS += %D%/compilers.sh %D%/pprof.sh
EXTRA_DIST += \
	%D%/contexts.txt \
	%D%/corpus.py \
	%D%/corpus.sh \
	%D%/lines.txt \
	%D%/program.cpp
