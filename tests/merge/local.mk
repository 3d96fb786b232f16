check_PROGRAMS += %D%/allocation_test %D%/repeats_test
%C%_allocation_test_SOURCES = %D%/allocation_test.c tests/robust/allocator.c
%C%_repeats_test_SOURCES = %D%/repeats_test.c tests/robust/allocator.c
dist_check_SCRIPTS += \
	%D%/archives.sh \
	%D%/command.sh \
	%D%/directories.sh \
	%D%/findings.sh \
	%D%/like_llvm.sh \
	%D%/overwriting.sh \
	%D%/rust.sh \
	%D%/streaming.sh
EXTRA_DIST += %D%/common.sh %D%/shifted-counters.profraw %D%/two-shapes
