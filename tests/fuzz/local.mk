# The fuzzer needs everything compiled its own way, so it has a build folder of its own.
FUZZ_CC = clang
FUZZ_FLAGS = -max_total_time=600
FUZZ_CFLAGS = -O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
EXTRA_PROGRAMS = %D%/fuzz
%C%_fuzz_LDADD = librobust.a libui.a libcore.la libreader.la
%C%_fuzz_LDFLAGS = -fsanitize=fuzzer
EXTRA_DIST += %D%/run.sh

fuzz/Makefile:
	$(MKDIR_P) fuzz
	cd fuzz && $(abs_top_srcdir)/configure --quiet --disable-shared CC='$(FUZZ_CC)' \
		CFLAGS='$(FUZZ_CFLAGS)'

fuzzer: fuzz/Makefile
	$(MAKE) -C fuzz %D%/fuzz

fuzz: fuzzer pgoview
	$(srcdir)/%D%/run.sh fuzz/%D%/fuzz ./pgoview fuzz/work $(FUZZ_FLAGS)
