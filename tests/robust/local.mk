check_LIBRARIES += librobust.a
librobust_a_SOURCES = \
	%D%/fixtures.c \
	%D%/fixtures.h \
	%D%/stages.c \
	%D%/stages.h
check_PROGRAMS += \
	%D%/allocation_test \
	%D%/cut_test
%C%_allocation_test_SOURCES = \
	%D%/allocation_test.c \
	%D%/allocator.c \
	%D%/allocator.h
%C%_allocation_test_LDADD = librobust.a $(LDADD)
%C%_cut_test_LDADD = librobust.a $(LDADD)
dist_check_SCRIPTS += %D%/limits_test.sh
EXTRA_DIST += %D%/threads.sh
