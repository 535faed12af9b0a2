AC_PREREQ([2.69])
AC_INIT([slidengine], [1.1.0])

dnl configure runs `rm -f core' to remove core dumps. Here core is a folder, so that would print
dnl errors and skip the clean-up chained after it. This rm leaves the name out.
m4_divert_text([DEFAULTS], [[rm () {
  for se_word
  do
    shift
    test "x$se_word" = xcore || set -- "$@" "$se_word"
  done
  command rm "$@"
}]])

AC_CONFIG_SRCDIR([core/engine/engine.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT([dlopen disable-static])
AC_SYS_LARGEFILE

AC_SEARCH_LIBS([dlopen], [dl], [], [AC_MSG_ERROR([dlopen is needed to load plugins])])
AC_SEARCH_LIBS([pthread_create], [pthread], [], [AC_MSG_ERROR([POSIX threads are needed])])
AC_SEARCH_LIBS([fmin], [m])

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing; on Debian, install pkg-config])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing; on Debian, install pkg-config])])
dnl SE_REQUIRED(module of pkg-config, Debian package)
AC_DEFUN([SE_REQUIRED], [
  required="$required $1"
  PKG_CHECK_EXISTS([$1], [], [missing="$missing $2"])])
required= missing=
SE_REQUIRED([yaml-0.1], [libyaml-dev])
SE_REQUIRED([libutf8proc], [libutf8proc-dev])
SE_REQUIRED([zlib], [zlib1g-dev])
SE_REQUIRED([libxxhash >= 0.8.0], [libxxhash-dev])
PKG_CHECK_MODULES([DEPS], [$required], [],
  [AC_MSG_ERROR([a library is missing; on Debian, install$missing])])

AC_SEARCH_LIBS([iconv_open], [iconv], [], [AC_MSG_ERROR([iconv is needed])])
dnl Only `make bench' needs jansson.
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.8], [:], [:])
PKG_CHECK_MODULES([CUNIT], [cunit], [have_cunit=yes], [have_cunit=no])
AM_CONDITIONAL([HAVE_CUNIT], [test "$have_cunit" = yes])

dnl SE_OPTIONAL(name, NAME, purpose, test that sets have_name)
AC_DEFUN([SE_OPTIONAL], [
  AC_ARG_WITH([$1], [AS_HELP_STRING([--without-$1], [build without $3])])
  have_$1=no
  AS_IF([test "$with_$1" != no], [$4])
  AS_IF([test "$with_$1" = yes && test "$have_$1" = no], [AC_MSG_ERROR([$1 was not found])])
  AS_IF([test "$have_$1" = no], [left_out="$left_out, $3 ($1)"])
  AM_CONDITIONAL([HAVE_$2], [test "$have_$1" = yes])])

left_out=
SE_OPTIONAL([cairo], [CAIRO], [PNG and PDF and GIF pictures],
  [PKG_CHECK_MODULES([CAIRO], [cairo >= 1.16 cairo-png cairo-pdf fontconfig], [have_cairo=yes], [:])])
SE_OPTIONAL([giflib], [GIFLIB], [GIF pictures],
  [AC_CHECK_HEADER([gif_lib.h], [AC_CHECK_LIB([gif], [EGifGCBToExtension],
    [have_giflib=yes; GIF_LIBS=-lgif; AC_DEFINE([HAVE_GIFLIB])])])])
AC_SUBST([GIF_LIBS])
SE_OPTIONAL([ncurses], [CURSES], [full-screen play],
  [PKG_CHECK_MODULES([CURSES], [ncursesw >= 6.1], [have_ncurses=yes], [:])])
dnl For another MPI than Open MPI, set MPI_CFLAGS and MPI_LIBS.
SE_OPTIONAL([mpi], [MPI], [slidengine-mpi], [PKG_CHECK_MODULES([MPI], [ompi-c], [have_mpi=yes], [:])])

AC_ARG_VAR([PYTHON], [the Python, 3.10 or later, whose headers the Python package is built with])
SE_OPTIONAL([python], [PYTHON], [the Python package], [
  AC_MSG_CHECKING([for Python with its headers])
  for candidate in "${PYTHON:-/usr/bin/python3}" "${PYTHON:-python3}"; do
    PYTHON_INCLUDE=$("$candidate" -c 'import sys, sysconfig
if sys.version_info >= (3, 10): print(sysconfig.get_path("include"))' 2>/dev/null)
    AS_IF([test -f "$PYTHON_INCLUDE/Python.h"], [have_python=yes; PYTHON=$candidate; break])
  done
  AC_MSG_RESULT([$have_python])])
AC_SUBST([PYTHON_INCLUDE])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNINGS="-Wall -Wextra -Wconversion -Wshadow -Wpedantic -Wstrict-prototypes -Wmissing-prototypes"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

AC_CONFIG_FILES([Makefile slidengine.pc:core/slidengine.pc.in
  slidengine-uninstalled.pc:core/slidengine-uninstalled.pc.in])
AC_OUTPUT

AS_IF([test "$have_cunit" = no], [AC_MSG_WARN([CUnit was not found, so make check will fail])])
AS_IF([test -n "$left_out"], [AC_MSG_NOTICE([building without${left_out@%:@,}])])
