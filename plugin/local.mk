# SPDX-License-Identifier: GPL-3.0-or-later

# The solver: no GCC header, so that tests and benchmarks can link it too.
noinst_LIBRARIES += libsolver.a
libsolver_a_CXXFLAGS = $(AM_CXXFLAGS) -fPIC -fno-rtti
libsolver_a_SOURCES = plugin/model/values/polynomial.cc plugin/plan/assignment.cc
include plugin/omega/local.mk
include plugin/dependence/local.mk

# The plugin, installed in a directory of its compiler's own. GCC wants a bare shared object, so it
# is linked without libtool.
plugindir = $(pkglibdir)/$(GCC_MACHINE)/$(GCC_VERSION)
plugin_PROGRAMS = sidecheck.so
PLUGIN_CPPFLAGS = $(AM_CPPFLAGS) -isystem $(GCC_PLUGIN_DIR)/include \
  -DSIDECHECK_VERSION='"$(VERSION)"'
sidecheck_so_CPPFLAGS = $(PLUGIN_CPPFLAGS) $(USE_PRECOMPILED)
sidecheck_so_CXXFLAGS = $(AM_CXXFLAGS) -fPIC -fno-rtti
sidecheck_so_LINK = $(CXX) -shared $(CXXFLAGS) $(LDFLAGS) -o $@
sidecheck_so_LDADD = librows.a libsolver.a $(GMP_LIBS)
include plugin/precompiled.mk

# Headers need no entry: every one under plugin/ is distributed.
sidecheck_so_SOURCES =
include plugin/options/local.mk
include plugin/passes/local.mk
include plugin/model/cfg/local.mk
include plugin/model/checks/local.mk
include plugin/model/values/local.mk
include plugin/model/memory/local.mk
include plugin/model/effects/local.mk
include plugin/model/slices/local.mk
include plugin/plan/local.mk
include plugin/plan/behind/local.mk
include plugin/emit/local.mk
include plugin/emit/behind/local.mk
include plugin/verify/local.mk
include plugin/report/local.mk
