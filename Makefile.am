ACLOCAL_AMFLAGS = -I build-aux/m4

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wundef -Wvla \
	-Wno-unused-parameter -Wno-missing-field-initializers
CORE_CFLAGS = $(ZLIB_CFLAGS) $(ARCHIVE_CFLAGS) $(PCRE2_CFLAGS) $(MD_CFLAGS) $(XXHASH_CFLAGS) $(YAML_CFLAGS)
UI_CFLAGS = $(CURSES_CFLAGS) $(YAJL_CFLAGS)
UI_LIBS = $(CURSES_LIBS) $(YAJL_LIBS)
AM_CPPFLAGS = -include config.h $(CORE_CFLAGS) $(DW_CFLAGS) $(CAPSTONE_CFLAGS) $(UI_CFLAGS) \
	$(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -fvisibility=hidden $(FLOAT_CFLAGS) $(WARNINGS)

# libreader.la is what src/pgoview.h needs, and becomes libpgoview. libcore.la is the rest of src/
# and formats/. The program and the tests link both.
noinst_LTLIBRARIES = libreader.la libcore.la
libreader_la_SOURCES =
libreader_la_LIBADD = $(ZLIB_LIBS) $(ARCHIVE_LIBS) $(MD_LIBS) $(YAML_LIBS) $(DW_LIBS) \
	$(IBERTY_LIBS) -lm
libcore_la_SOURCES =
libcore_la_LIBADD = $(PCRE2_LIBS) $(CAPSTONE_LIBS)
noinst_LIBRARIES = libui.a
libui_a_SOURCES =
check_LIBRARIES = libtest.a
libtest_a_SOURCES =

check_PROGRAMS =
dist_check_SCRIPTS =
EXTRA_DIST = .clang-format .clang-tidy .editorconfig CONTRIBUTING.md NEWS quickstart docs \
	examples/hottest.c examples/primes.cpp examples/primes/Cargo.toml \
	examples/primes/src/main.rs examples/sheet.prof examples/words.c tests/fixtures tests/screens
# test.o enters the source tree at start-up, so a test needs it even if it calls none of it.
LDADD = tests/support/test.$(OBJEXT) libtest.a libui.a libcore.la libreader.la $(UI_LIBS) \
	$(CMOCKA_LIBS)
TESTS = $(check_PROGRAMS) $(dist_check_SCRIPTS)

# Each local.mk lists the files of its own folder, which it calls %D%.
include src/local.mk
include src/base/local.mk
include src/model/local.mk
include src/names/local.mk
include src/trees/local.mk
include src/binary/local.mk
include src/binary/code/local.mk
include src/binary/coverage/local.mk
include formats/local.mk
include formats/counters/local.mk
include formats/coverage/local.mk
include formats/samples/local.mk
include formats/heap/local.mk
include src/api/local.mk
include src/kinds/local.mk
include src/analysis/local.mk
include src/compare/local.mk
include ui/document/local.mk
include ui/session/local.mk
include ui/views/local.mk
include ui/views/calls/local.mk
include ui/views/check/local.mk
include ui/views/compare/local.mk
include ui/views/functions/local.mk
include ui/views/heap/local.mk
include ui/views/info/local.mk
include ui/views/lines/local.mk
include ui/views/names/local.mk
include ui/views/page/local.mk
include ui/views/timeline/local.mk
include ui/views/trees/local.mk
include ui/reports/local.mk
include ui/export/local.mk
include ui/browser/local.mk
include ui/cli/local.mk
include man/local.mk
include completions/local.mk
include tests/api/local.mk
include tests/base/local.mk
include tests/bench/local.mk
include tests/binary/local.mk
include tests/calls/local.mk
include tests/check/local.mk
include tests/compare/local.mk
include tests/counters/local.mk
include tests/coverage/local.mk
include tests/flame/local.mk
include tests/function/local.mk
include tests/fuzz/local.mk
include tests/guide/local.mk
include tests/heap/local.mk
include tests/interop/local.mk
include tests/layers/local.mk
include tests/lines/local.mk
include tests/load/local.mk
include tests/machine_code/local.mk
include tests/manual/local.mk
include tests/merge/local.mk
include tests/names/local.mk
include tests/ran/local.mk
include tests/robust/local.mk
include tests/samples/local.mk
include tests/support/local.mk
include tests/timeline/local.mk
include tests/trees/local.mk
include tests/ui/local.mk

# The fixtures are distributed as a folder, and one of them is also compiled there.
dist-hook:
	cd $(distdir)/tests/fixtures && rm -rf */*.o */.deps */.dirstamp

if !HAVE_CMOCKA
$(libtest_a_OBJECTS): need-cmocka
endif
need-cmocka:
	@echo 'The tests need cmocka (Debian: libcmocka-dev). Install it, then run configure again.'
	@exit 1

# FILES, relative to the source tree, narrows it.
CLANG_TIDY = clang-tidy
FILES = $(SOURCES)
tidy: config.h
	@cd $(srcdir) && printf '%s\n' $(FILES) | grep '\.c$$' | sort -u | \
		xargs -P "$$(nproc)" -I{} $(CLANG_TIDY) --quiet {} -- -I. -Isrc -I$(abs_builddir) \
		$(AM_CPPFLAGS) $(AM_CFLAGS) -fno-caret-diagnostics

distclean-local:
	rm -rf bench fuzz

.PHONY: bench fuzz fuzzer need-cmocka tidy
