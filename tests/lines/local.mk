# The test reads its own DWARF.
check_PROGRAMS += %D%/lines_test
%C%_lines_test_SOURCES = %D%/lines_test.c tests/fixtures/source/collatz.c
%C%_lines_test_CFLAGS = $(AM_CFLAGS) -g
if HAVE_LIBDW
dist_check_SCRIPTS += %D%/browser.sh %D%/counters.sh %D%/wrong_binary.sh
endif
if HAVE_CAPSTONE
dist_check_SCRIPTS += %D%/readme.sh
endif
EXTRA_DIST += %D%/check_loops.py %D%/score_lines.py
