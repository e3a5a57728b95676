# SPDX-License-Identifier: GPL-3.0-or-later

# The solver: no GCC header, so that tests and benchmarks can link it too.
noinst_LIBRARIES += libsolver.a
libsolver_a_CXXFLAGS = $(AM_CXXFLAGS) -fPIC -fno-rtti
libsolver_a_SOURCES = plugin/model/polynomial.cc plugin/plan/assignment.cc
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
sidecheck_so_SOURCES += plugin/behind.cc
sidecheck_so_SOURCES += plugin/emit/ahead.cc
sidecheck_so_SOURCES += plugin/emit/alignment.cc
sidecheck_so_SOURCES += plugin/emit/blocks.cc
sidecheck_so_SOURCES += plugin/emit/code.cc
sidecheck_so_SOURCES += plugin/emit/copier.cc
sidecheck_so_SOURCES += plugin/emit/failure-path.cc
sidecheck_so_SOURCES += plugin/emit/guard.cc
sidecheck_so_SOURCES += plugin/emit/outline.cc
sidecheck_so_SOURCES += plugin/emit/profile.cc
sidecheck_so_SOURCES += plugin/emit/runtime.cc
sidecheck_so_SOURCES += plugin/emit/scan.cc
sidecheck_so_SOURCES += plugin/emit/versioning.cc
sidecheck_so_SOURCES += plugin/emit/warm-up.cc
sidecheck_so_SOURCES += plugin/emit/warnings.cc
sidecheck_so_SOURCES += plugin/loops.cc
sidecheck_so_SOURCES += plugin/model/address.cc
sidecheck_so_SOURCES += plugin/model/anticipation.cc
sidecheck_so_SOURCES += plugin/model/check.cc
sidecheck_so_SOURCES += plugin/model/comparison.cc
sidecheck_so_SOURCES += plugin/model/condition.cc
sidecheck_so_SOURCES += plugin/model/cycles.cc
sidecheck_so_SOURCES += plugin/model/effects.cc
sidecheck_so_SOURCES += plugin/model/failure-path.cc
sidecheck_so_SOURCES += plugin/model/handler.cc
sidecheck_so_SOURCES += plugin/model/induction.cc
sidecheck_so_SOURCES += plugin/model/known-calls.cc
sidecheck_so_SOURCES += plugin/model/layout.cc
sidecheck_so_SOURCES += plugin/model/locations.cc
sidecheck_so_SOURCES += plugin/model/operations.cc
sidecheck_so_SOURCES += plugin/model/phis.cc
sidecheck_so_SOURCES += plugin/model/referents.cc
sidecheck_so_SOURCES += plugin/model/scan.cc
sidecheck_so_SOURCES += plugin/model/scope.cc
sidecheck_so_SOURCES += plugin/model/trip-count.cc
sidecheck_so_SOURCES += plugin/model/values.cc
sidecheck_so_SOURCES += plugin/options.cc
sidecheck_so_SOURCES += plugin/pass.cc
sidecheck_so_SOURCES += plugin/plan/ahead.cc
sidecheck_so_SOURCES += plugin/plan/assembly.cc
sidecheck_so_SOURCES += plugin/plan/corners.cc
sidecheck_so_SOURCES += plugin/plan/flow.cc
sidecheck_so_SOURCES += plugin/plan/guard.cc
sidecheck_so_SOURCES += plugin/plan/hoist.cc
sidecheck_so_SOURCES += plugin/plan/inequality.cc
sidecheck_so_SOURCES += plugin/plan/ledger.cc
sidecheck_so_SOURCES += plugin/plan/overlap.cc
sidecheck_so_SOURCES += plugin/plan/payoff.cc
sidecheck_so_SOURCES += plugin/plan/prover.cc
sidecheck_so_SOURCES += plugin/plan/reasons.cc
sidecheck_so_SOURCES += plugin/plan/recurrence.cc
sidecheck_so_SOURCES += plugin/plan/snapshot.cc
sidecheck_so_SOURCES += plugin/plan/swaps.cc
sidecheck_so_SOURCES += plugin/plan/warm-up.cc
sidecheck_so_SOURCES += plugin/plugin.cc
sidecheck_so_SOURCES += plugin/prepare/contracts.cc
sidecheck_so_SOURCES += plugin/prepare/hints.cc
sidecheck_so_SOURCES += plugin/prepare/inlining.cc
sidecheck_so_SOURCES += plugin/prepare/unrolling.cc
include plugin/report/local.mk
include plugin/model/behind/local.mk
include plugin/plan/behind/local.mk
include plugin/emit/behind/local.mk
