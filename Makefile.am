ACLOCAL_AMFLAGS = -I build-aux/m4

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wundef -Wvla \
	-Wno-unused-parameter -Wno-missing-field-initializers
CORE_CFLAGS = $(ZLIB_CFLAGS) $(PCRE2_CFLAGS) $(MD_CFLAGS) $(XXHASH_CFLAGS) $(YAML_CFLAGS)
CORE_LIBS = $(ZLIB_LIBS) $(PCRE2_LIBS) $(MD_LIBS) $(YAML_LIBS)
UI_CFLAGS = $(CURSES_CFLAGS) $(YAJL_CFLAGS)
UI_LIBS = $(CURSES_LIBS) $(YAJL_LIBS)
AM_CPPFLAGS = -include config.h $(CORE_CFLAGS) $(DW_CFLAGS) $(UI_CFLAGS) $(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -fvisibility=hidden $(WARNINGS)

# The program and the tests link these; only pgoview.h is offered to others.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
libcore_la_LIBADD = $(CORE_LIBS) $(DW_LIBS) $(IBERTY_LIBS) -lm
noinst_LIBRARIES = libui.a
libui_a_SOURCES =
check_LIBRARIES = libtest.a
libtest_a_SOURCES =

bin_PROGRAMS =
check_PROGRAMS =
dist_check_SCRIPTS =
EXTRA_DIST = .clang-format .clang-tidy quickstart tests/fixtures examples/sheet.prof
# test.o enters the source tree at start-up, so a test needs it even if it calls none of it.
LDADD = tests/support/test.$(OBJEXT) libtest.a libui.a libcore.la $(UI_LIBS) $(CMOCKA_LIBS)
TESTS = $(check_PROGRAMS) $(dist_check_SCRIPTS)

# Each subject lists its sources, tests and fixtures.
include src/local.mk
include src/base/local.mk
include formats/local.mk
include formats/counters/local.mk
include formats/samples/local.mk
include formats/heap/local.mk
include src/names/local.mk
include src/trees/local.mk
include src/compare/local.mk
include src/binary/local.mk
include ui/local.mk
include man/local.mk
include tests/local.mk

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

.PHONY: bench fuzz fuzzer need-cmocka tidy
