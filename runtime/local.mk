# SPDX-License-Identifier: MIT

# libhelper links into C and Fortran programs, so it is linked by the C driver, without libstdc++.
# Under -flto its entry points would be discarded before the plugin emits calls to them.
lib_LTLIBRARIES += libhelper.la
libhelper_la_CPPFLAGS = -I$(srcdir)/runtime
libhelper_la_CXXFLAGS = $(AM_CXXFLAGS) -pthread -fno-exceptions -fno-rtti -fno-lto
libhelper_la_LDFLAGS = -version-info 0:0:0 -no-undefined -pthread
libhelper_la_LINK = $(LIBTOOL) $(AM_V_lt) --tag=CC --mode=link $(CC) $(CFLAGS) \
  $(libhelper_la_LDFLAGS) $(LDFLAGS) -o $@
libhelper_la_SOURCES =
