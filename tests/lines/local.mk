# The test reads its own DWARF.
check_PROGRAMS += %D%/lines_test
%C%_lines_test_SOURCES = %D%/lines_test.c tests/fixtures/source/collatz.c
%C%_lines_test_CFLAGS = $(AM_CFLAGS) -g
