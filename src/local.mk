include_HEADERS = %D%/pgoview.h
pkgconfig_DATA = %D%/pgoview.pc

if SHARED
# Each file is compiled once: the static library is made from the same objects.
AM_LIBTOOLFLAGS = --tag=disable-static
lib_LTLIBRARIES = libpgoview.la
libpgoview_la_SOURCES =
libpgoview_la_LIBADD = libreader.la
# A release that adds functions raises the first and last numbers, and sets the middle one to 0.
libpgoview_la_LDFLAGS = -version-info 1:0:1 -no-undefined -export-symbols-regex '^pgo_' -pthread
endif

if STATIC
lib_LIBRARIES = libpgoview.a
libpgoview_a_SOURCES =
libpgoview_a_LIBADD = libpgoview.o
endif

# Visibility means nothing in an archive, so its members become one whose other names are local.
# Section groups go, or a linker would discard i386's helper functions in favour of the program's.
libpgoview.o: libreader.la
	$(AM_V_GEN)$(LD) -r -u pgo_profile_open -o $@.all .libs/libreader.a
	$(AM_V_at)$(OBJCOPY) --wildcard --keep-global-symbol='pgo_*' --remove-section=.group $@.all $@
	$(AM_V_at)rm $@.all
