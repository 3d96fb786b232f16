check_PROGRAMS += %D%/repeats_test
%C%_repeats_test_SOURCES = %D%/repeats_test.c tests/robust/allocator.c
dist_check_SCRIPTS += \
	%D%/archives.sh \
	%D%/command.sh \
	%D%/directories.sh \
	%D%/like_llvm.sh \
	%D%/overwriting.sh
EXTRA_DIST += %D%/common.sh
