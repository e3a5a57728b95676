# SPDX-License-Identifier: GPL-3.0-or-later

# The solver: no GCC header, so that tests and benchmarks can link it too.
noinst_LIBRARIES += libsolver.a
libsolver_a_CXXFLAGS = $(AM_CXXFLAGS) -fPIC -fno-rtti
libsolver_a_SOURCES =
include plugin/omega/local.mk
include plugin/dependence/local.mk

# The plugin, installed in a directory of its compiler's own. GCC wants a bare shared object, so it
# is linked without libtool.
plugindir = $(pkglibdir)/$(GCC_MACHINE)/$(GCC_VERSION)
plugin_PROGRAMS = sidecheck.so
sidecheck_so_CPPFLAGS = $(AM_CPPFLAGS) -isystem $(GCC_PLUGIN_DIR)/include \
  -DSIDECHECK_VERSION='"$(VERSION)"'
sidecheck_so_CXXFLAGS = $(AM_CXXFLAGS) -fPIC -fno-rtti
sidecheck_so_LINK = $(CXX) -shared $(CXXFLAGS) $(LDFLAGS) -o $@
sidecheck_so_LDADD = libsolver.a $(GMP_LIBS)

# Headers need no entry: every one under plugin/ is distributed.
sidecheck_so_SOURCES =
sidecheck_so_SOURCES += plugin/emit/failure-path.cc
sidecheck_so_SOURCES += plugin/model/check.cc
sidecheck_so_SOURCES += plugin/model/failure-path.cc
sidecheck_so_SOURCES += plugin/options.cc
sidecheck_so_SOURCES += plugin/pass.cc
sidecheck_so_SOURCES += plugin/plan/ledger.cc
sidecheck_so_SOURCES += plugin/plugin.cc
sidecheck_so_SOURCES += plugin/prepare/inlining.cc
sidecheck_so_SOURCES += plugin/prepare/unrolling.cc
include plugin/report/local.mk
sidecheck_so_SOURCES += plugin/emit/outline.cc
sidecheck_so_SOURCES += plugin/model/cycles.cc
