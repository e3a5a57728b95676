# SPDX-License-Identifier: GPL-3.0-or-later
AC_PREREQ([2.69])
AC_INIT([Sidecheck], [0.1.0], [], [sidecheck])
AC_CONFIG_SRCDIR([plugin/local.mk])
AC_CONFIG_AUX_DIR([.autotools])
AC_CONFIG_MACRO_DIRS([.autotools])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects no-define tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

# Debugging information for GCC's headers would add a quarter to the build time.
: "${CXXFLAGS=-O2}"
AC_PROG_CC
AC_PROG_CXX
: "${AR_FLAGS:=cr}" "${ARFLAGS:=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
LT_INIT([pic-only])
AC_LANG([C++])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNING_FLAGS="-Wall -Wextra"
AS_IF([test "x$enable_werror" = xyes], [WARNING_FLAGS="$WARNING_FLAGS -Werror"])
AC_SUBST([WARNING_FLAGS])

AC_ARG_ENABLE([pch],
  [AS_HELP_STRING([--disable-pch], [do not precompile GCC's headers])])
AM_CONDITIONAL([PRECOMPILE], [test "x$enable_pch" != xno])

# The compiler that will load the plugin. It need not be the one that compiles it.
AC_ARG_VAR([TARGET_CC], [the GCC that will load the plugin (default: CC)])
AC_ARG_VAR([TARGET_CXX], [its C++ driver, for tests and benchmarks (default: beside TARGET_CC)])
AC_ARG_VAR([TARGET_FC], [its Fortran driver, for tests and benchmarks (default: beside TARGET_CC)])
AC_ARG_VAR([TARGET_RUNNER], [the emulator that runs a cross compiler's programs, for tests])
AS_IF([test -z "$TARGET_CC"], [TARGET_CC=${CC@%:@*ccache }; : "${TARGET_CXX:=${CXX@%:@*ccache }}"])
sibling_driver() {
  AS_ECHO(["$TARGET_CC"]) | $SED "s/g*cc\(-[[0-9.]]*\)*\$/$[]1\1/"
}
: "${TARGET_CXX:=`sibling_driver g++`}"
: "${TARGET_FC:=`sibling_driver gfortran`}"

AC_MSG_CHECKING([which GCC will load the plugin])
GCC_VERSION=`$TARGET_CC -dumpfullversion 2>/dev/null`
GCC_MACHINE=`$TARGET_CC -dumpmachine 2>/dev/null`
GCC_MAJOR=${GCC_VERSION%%.*}
AC_MSG_RESULT([$GCC_MACHINE $GCC_VERSION])
AS_IF([test "${GCC_MAJOR:-0}" -lt 12],
  [AC_MSG_ERROR(['$TARGET_CC' is not GCC 12 or later; name one with CC=... CXX=...])])
AC_SUBST([GCC_VERSION])
AC_SUBST([GCC_MACHINE])
AM_CONDITIONAL([CROSS_TARGET], [test "$GCC_MACHINE" != "`$CC -dumpmachine`"])

AC_MSG_CHECKING([for its plugin headers])
GCC_PLUGIN_DIR=`$TARGET_CC -print-file-name=plugin`
AS_IF([test -f "$GCC_PLUGIN_DIR/include/gcc-plugin.h"],
  [AC_MSG_RESULT([$GCC_PLUGIN_DIR/include])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([GCC's plugin headers are missing: install gcc-$GCC_MAJOR-plugin-dev (Debian, Ubuntu) or gcc-plugin-devel (Fedora)])])
AC_SUBST([GCC_PLUGIN_DIR])

AC_CHECK_HEADER([gmpxx.h], [],
  [AC_MSG_ERROR([GMP's C++ interface is missing: install libgmp-dev (Debian, Ubuntu) or gmp-devel (Fedora)])])
AC_SUBST([GMP_LIBS], ["-lgmpxx -lgmp"])
# GCC's builtins.h includes it, though GCC's own packages may not depend on it.
AC_CHECK_HEADER([mpc.h], [],
  [AC_MSG_ERROR([mpc.h, which GCC's plugin headers include, is missing: install libmpc-dev (Debian, Ubuntu), libmpc-devel (Fedora) or mpc (conda-forge)])])
AC_CHECK_HEADER([nlohmann/json_fwd.hpp], [],
  [AC_MSG_ERROR([nlohmann/json is missing: install nlohmann-json3-dev (Debian, Ubuntu) or json-devel (Fedora)])])

# Programs get a run path to libhelper unless it is in one of these.
AC_SUBST([SYSTEM_LIBDIRS], ["`echo /lib64 /usr/lib64 $sys_lib_dlsearch_path_spec`"])

AC_MSG_CHECKING([whether libstdc++ can be linked statically])
saved_LDFLAGS=$LDFLAGS
LAUNCHER_LDFLAGS="-static-libstdc++ -static-libgcc"
LDFLAGS="$LDFLAGS $LAUNCHER_LDFLAGS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([], [delete new int;])],
  [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no]); LAUNCHER_LDFLAGS=])
LDFLAGS=$saved_LDFLAGS
AC_SUBST([LAUNCHER_LDFLAGS])

# Optional: only tests and benchmarks use these.
AC_CHECK_HEADER([benchmark/benchmark.h])
AM_CONDITIONAL([HAVE_BENCHMARK], [test "x$ac_cv_header_benchmark_benchmark_h" = xyes])
AC_CHECK_HEADER([gtest/gtest.h])
AM_CONDITIONAL([HAVE_GTEST], [test "x$ac_cv_header_gtest_gtest_h" = xyes])
AC_CHECK_HEADER([isl/set.h])
AM_CONDITIONAL([HAVE_ISL], [test "x$ac_cv_header_isl_set_h" = xyes])
AC_CHECK_PROG([PYTHON], [python3], [python3], [python3])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
