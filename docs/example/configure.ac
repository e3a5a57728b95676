# SPDX-License-Identifier: GPL-3.0-or-later
# autoreconf -i && mkdir build && cd build && ../configure CC="sidecheck gcc" CXX="sidecheck g++"
AC_INIT([example], [1])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
AC_PROG_CXX
LT_INIT
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
