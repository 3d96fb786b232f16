check_LIBRARIES += librobust.a
librobust_a_SOURCES = \
	tests/robust/fixtures.c \
	tests/robust/fixtures.h \
	tests/robust/stages.c \
	tests/robust/stages.h
check_PROGRAMS += \
	tests/robust/allocation_test \
	tests/robust/cut_test
tests_robust_allocation_test_SOURCES = \
	tests/robust/allocation_test.c \
	tests/robust/allocator.c \
	tests/robust/allocator.h
tests_robust_allocation_test_LDADD = librobust.a $(LDADD)
tests_robust_cut_test_LDADD = librobust.a $(LDADD)
dist_check_SCRIPTS += tests/robust/limits_test.sh

# The fuzzer needs everything compiled its own way, so it has a build folder of its own.
FUZZ_CC = clang
FUZZ_FLAGS = -max_total_time=600
FUZZ_CFLAGS = -O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
EXTRA_PROGRAMS = tests/fuzz/fuzz
tests_fuzz_fuzz_LDADD = librobust.a libui.a libcore.la
tests_fuzz_fuzz_LDFLAGS = -fsanitize=fuzzer
EXTRA_DIST += tests/fuzz/run.sh

fuzz/Makefile:
	$(MKDIR_P) fuzz
	cd fuzz && $(abs_top_srcdir)/configure --quiet --disable-shared CC='$(FUZZ_CC)' \
		CFLAGS='$(FUZZ_CFLAGS)'

fuzzer: fuzz/Makefile
	$(MAKE) -C fuzz tests/fuzz/fuzz

fuzz: fuzzer pgoview
	$(srcdir)/tests/fuzz/run.sh fuzz/tests/fuzz/fuzz ./pgoview fuzz/work $(FUZZ_FLAGS)

# PARTS narrows it. LARGE and SMALL are folders that MAKE_LARGE has already filled, with 1,000,000
# and 100,000 functions. BENCH_FLAGS takes the other options of `bench.py --help`.
MAKE_LARGE = $(srcdir)/../shared/tools/make-large
EXTRA_DIST += \
	tests/bench/bench.py \
	tests/bench/inputs.py \
	tests/bench/measure.py \
	tests/bench/terminal.py

bench: pgoview
	python3 -B $(srcdir)/tests/bench/bench.py ./pgoview --work bench --generator '$(MAKE_LARGE)' \
		--large '$(LARGE)' --small '$(SMALL)' $(BENCH_FLAGS) $(PARTS)

distclean-local:
	rm -rf bench fuzz
