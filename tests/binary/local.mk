if HAVE_LIBDW
# The test reads its own DWARF.
check_PROGRAMS += %D%/binary_test
%C%_binary_test_SOURCES = %D%/binary_test.c tests/fixtures/source/collatz.c
%C%_binary_test_CFLAGS = $(AM_CFLAGS) -g
dist_check_SCRIPTS += %D%/debug_forms.sh %D%/discarded.sh %D%/several.sh %D%/split_frames.sh
if HAVE_CAPSTONE
dist_check_SCRIPTS += %D%/several_code.sh
endif
endif
