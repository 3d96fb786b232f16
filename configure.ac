dnl A release also changes PGOVIEW_VERSION in src/pgoview.h and -version-info in src/local.mk.
AC_INIT([pgoview], [1.1.0])
AC_CONFIG_SRCDIR([src/pgoview.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall -Werror tar-ustar])
AM_SILENT_RULES([yes])
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
: "${AR_FLAGS=cr}" "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
LT_INIT
AM_CONDITIONAL([SHARED], [test "$enable_shared" = yes])

dnl The static library needs an objcopy that can hide its internal names (see src/local.mk).
AC_CHECK_TOOLS([OBJCOPY], [objcopy llvm-objcopy], [false])
static_library=$enable_static
AS_IF([test "$static_library" = yes],
  [AC_MSG_CHECKING([whether objcopy can hide names])
   AC_COMPILE_IFELSE([AC_LANG_SOURCE([int pgo_kept = 1;])],
     [$OBJCOPY --wildcard --keep-global-symbol='pgo_*' conftest.$OBJEXT 2>&AS_MESSAGE_LOG_FD ||
        static_library=no], [static_library=no])
   AC_MSG_RESULT([$static_library])
   AS_IF([test "$static_library" = no],
     [AC_MSG_WARN([libpgoview.a will not be built without objcopy (Debian: binutils)])])])
AM_CONDITIONAL([STATIC], [test "$static_library" = yes])

dnl Every machine must round alike, or ties and limits would come out differently. 32-bit x86 keeps
dnl extra digits unless it uses SSE, and clang fuses a multiplication with an addition where it can.
AC_DEFUN([PGO_FLOAT_FLAGS],
  [saved_CFLAGS=$CFLAGS
   CFLAGS="$CFLAGS $1"
   AC_COMPILE_IFELSE([AC_LANG_SOURCE([$2])], [FLOAT_CFLAGS="$FLOAT_CFLAGS $1"])
   CFLAGS=$saved_CFLAGS])
PGO_FLOAT_FLAGS([-ffp-contract=off], [extern int any;])
PGO_FLOAT_FLAGS([-msse2 -mfpmath=sse], [extern int only_for_i386@<:@__i386__@:>@;])
AC_SUBST([FLOAT_CFLAGS])

dnl These are the places where the BSDs and macOS differ from Linux.
AC_CHECK_FUNCS([funopen])
AC_CHECK_MEMBER([struct stat.st_mtim], [],
  [AC_DEFINE([st_mtim], [st_mtimespec], [Define if struct stat has no st_mtim.])])
AC_CHECK_DECL([environ], [],
  [AC_DEFINE([DECLARE_ENVIRON], [1], [Define if unistd.h does not declare environ.])])
AH_BOTTOM([#ifdef DECLARE_ENVIRON
extern char **environ;
#endif])

m4_ifndef([PKG_PREREQ], [m4_fatal([pkg.m4 is missing: install pkgconf])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing: install pkgconf])])
PKG_INSTALLDIR

dnl PGO_REQUIRE(VARIABLE, MODULE, DEBIAN-PACKAGE). All that is missing is reported at once, below.
AC_DEFUN([PGO_REQUIRE], [PKG_CHECK_MODULES([$1], [$2], [], [missing="$missing $3"])])
missing=
PGO_REQUIRE([ZLIB], [zlib], [zlib1g-dev])
PGO_REQUIRE([ARCHIVE], [libarchive], [libarchive-dev])
PGO_REQUIRE([PCRE2], [libpcre2-8], [libpcre2-dev])
PGO_REQUIRE([MD], [libmd], [libmd-dev])
PGO_REQUIRE([XXHASH], [libxxhash], [libxxhash-dev])
PGO_REQUIRE([YAML], [yaml-0.1], [libyaml-dev])
PGO_REQUIRE([CURSES], [ncursesw], [libncurses-dev])
PGO_REQUIRE([YAJL], [yajl], [libyajl-dev])
AC_CHECK_LIB([iberty], [rust_demangle_callback], [AC_SUBST([IBERTY_LIBS], [-liberty])],
  [missing="$missing libiberty-dev"])

AC_ARG_WITH([libdw], [AS_HELP_STRING([--without-libdw], [do not read ELF and DWARF])], [],
  [with_libdw=check])
AS_IF([test "$with_libdw" != no], [PKG_CHECK_MODULES([DW], [libdw libelf],
  [AC_DEFINE([HAVE_LIBDW], [1], [Read ELF and DWARF.])
   AC_SUBST([DW_MODULES], ["libdw libelf"])
   with_libdw=yes],
  [AS_IF([test "$with_libdw" = yes], [missing="$missing libdw-dev"],
    [AC_MSG_WARN([--binary will not work without elfutils (Debian: libdw-dev)])])])])
AM_CONDITIONAL([HAVE_LIBDW], [test "$with_libdw" = yes])

AC_ARG_WITH([capstone], [AS_HELP_STRING([--without-capstone], [do not read machine code])], [],
  [with_capstone=check])
AS_IF([test "$with_capstone" != no], [PKG_CHECK_MODULES([CAPSTONE], [capstone >= 4],
  [AC_DEFINE([HAVE_CAPSTONE], [1], [Read machine code.])
   dnl Its headers do not pass -Wpedantic, so they must count as the system's.
   CAPSTONE_CFLAGS="-idirafter $($PKG_CONFIG --variable=includedir capstone)"
   with_capstone=yes],
  [AS_IF([test "$with_capstone" = yes], [missing="$missing libcapstone-dev"],
    [AC_MSG_WARN([counters will have no lines or calls without Capstone (Debian: libcapstone-dev)])])])])
AM_CONDITIONAL([HAVE_CAPSTONE], [test "$with_capstone" = yes])

AS_IF([test -n "$missing"], [AC_MSG_ERROR([libraries are missing. Their Debian packages:$missing])])

PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes],
  [AC_MSG_WARN([make check will not work without cmocka (Debian: libcmocka-dev)])])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

AC_CONFIG_FILES([Makefile src/pgoview.pc])
AC_OUTPUT
