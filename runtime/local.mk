# SPDX-License-Identifier: MIT

# libhelper links into C and Fortran programs, so it is linked by the C driver, without libstdc++.
# Under -flto its entry points would be discarded before the plugin emits calls to them.
# It is never unloaded, so that dlclose does not cost the program's other libraries their helper.
# Collecting sections drops the symbols that it names only for the sake of static links.
# A unique symbol would keep a module that links it statically from being unloaded too.
lib_LTLIBRARIES += libhelper.la
libhelper_la_CPPFLAGS = -I$(srcdir)/runtime
libhelper_la_CXXFLAGS = $(AM_CXXFLAGS) -pthread -fno-exceptions -fno-rtti -fvisibility=hidden \
  -fno-gnu-unique
libhelper_la_LDFLAGS = -version-info 0:0:0 -no-undefined -pthread -Wl,-z,defs -Wl,-z,nodelete \
  -Wl,-z,now -Wl,--gc-sections -Wl,--version-script=$(srcdir)/runtime/libhelper.map
libhelper_la_LINK = $(LIBTOOL) $(AM_V_lt) --tag=CC --mode=link $(CC) $(CFLAGS) \
  $(libhelper_la_LDFLAGS) $(LDFLAGS) -o $@
EXTRA_libhelper_la_DEPENDENCIES = runtime/libhelper.map
libhelper_la_SOURCES = runtime/ahead.cc runtime/behind.cc runtime/buffer.cc runtime/cpus.cc \
  runtime/crash.cc runtime/governor.cc runtime/helper.cc runtime/environment.cc runtime/owner.cc \
  runtime/machine.cc runtime/policy.cc runtime/pool.cc runtime/stack.cc runtime/gain-estimator.cc \
  runtime/text.cc runtime/waiting.cc

# Only programs built with --count call this.
libhelper_la_SOURCES += runtime/counts.cc

# These must follow the user's flags, to overrule a distribution's.
$(libhelper_la_OBJECTS): override CXXFLAGS += -fno-lto -fno-exceptions -U_GLIBCXX_ASSERTIONS
