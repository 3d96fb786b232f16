check_PROGRAMS += %D%/agreement_test %D%/details_test

# The test reads its own DWARF.
check_PROGRAMS += %D%/page_test
%C%_page_test_SOURCES = %D%/page_test.c tests/fixtures/source/collatz.c
%C%_page_test_CFLAGS = $(AM_CFLAGS) -g
