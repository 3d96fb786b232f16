AC_INIT([pgoview], [1.0.0])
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

PKG_CHECK_MODULES([CORE], [zlib libpcre2-8 libmd yaml-0.1])
PKG_CHECK_MODULES([UI], [ncursesw yajl])
PKG_CHECK_MODULES([CMOCKA], [cmocka])
AC_CHECK_LIB([iberty], [rust_demangle_callback], [AC_SUBST([IBERTY_LIBS], [-liberty])])
AC_ARG_WITH([libdw], [AS_HELP_STRING([--without-libdw], [do not read ELF and DWARF])], [],
  [with_libdw=check])
AS_IF([test "$with_libdw" != no], [PKG_CHECK_MODULES([DW], [libdw libelf],
  [AC_DEFINE([HAVE_LIBDW], [1], [Read ELF and DWARF.]) with_libdw=yes],
  [AS_IF([test "$with_libdw" = yes], [AC_MSG_ERROR([--with-libdw needs libdw-dev])])])])
AM_CONDITIONAL([HAVE_LIBDW], [test "$with_libdw" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
