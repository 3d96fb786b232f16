include_HEADERS = src/pgoview.h
pkgconfig_DATA = src/pgoview.pc
libcore_la_SOURCES += src/api.c

if SHARED
# Each file is compiled once: the static library is made from the same objects.
AM_LIBTOOLFLAGS = --tag=disable-static
lib_LTLIBRARIES = libpgoview.la
libpgoview_la_SOURCES =
libpgoview_la_LIBADD = libcore.la
libpgoview_la_LDFLAGS = -version-info 0:0:0 -no-undefined -export-symbols-regex '^pgo_' -pthread
endif

if STATIC
lib_LIBRARIES = libpgoview.a
libpgoview_a_SOURCES =
libpgoview_a_LIBADD = libpgoview.o
endif

# Visibility means nothing in an archive, so its members become one whose other names are local.
libpgoview.o: libcore.la
	$(AM_V_GEN)$(LD) -r -u pgo_profile_open -o $@.all .libs/libcore.a
	$(AM_V_at)$(OBJCOPY) --wildcard --keep-global-symbol='pgo_*' $@.all $@
	$(AM_V_at)rm $@.all

check_PROGRAMS += tests/api/api_test
EXTRA_DIST += examples/hottest.c tests/api/install.sh

installcheck-local:
	$(srcdir)/tests/api/install.sh '$(prefix)'
