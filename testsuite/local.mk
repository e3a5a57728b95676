# SPDX-License-Identifier: GPL-3.0-or-later

# `make check` runs everything; `./run-tests PATTERN` runs some tests and builds nothing.
noinst_SCRIPTS = run-tests
CLEANFILES += run-tests
run-tests: Makefile
	$(AM_V_GEN)printf '%s\n' '#!/bin/sh' \
	  "export SIDECHECK_SRCDIR='$(abs_srcdir)' SIDECHECK_BUILDDIR='$(abs_builddir)'" \
	  "export CC='$(TARGET_CC)' CXX='$(TARGET_CXX)' FC='$(TARGET_FC)' PYTHON='$(PYTHON)'" \
	  "export GCC_VERSION='$(GCC_VERSION)' GCC_MACHINE='$(GCC_MACHINE)'" \
	  "export TARGET_RUNNER='$(TARGET_RUNNER)' SELF_TESTS='$(SELF_TESTS)'" \
	  'exec "$$SIDECHECK_SRCDIR/testsuite/run-tests.sh" "$$@"' >$@ && chmod +x $@

check-local: all-am $(check_PROGRAMS)
	@./run-tests $(PATTERNS)

clean-local: clean-test-results
clean-test-results:
	rm -rf test-results
.PHONY: clean-test-results

SELF_TESTS += testsuite/driver/launcher.sh
SELF_TESTS += testsuite/driver/links.sh
SELF_TESTS += testsuite/packaging/build-systems.sh
SELF_TESTS += testsuite/packaging/install.sh
SELF_TESTS += testsuite/packaging/released.sh
SELF_TESTS += testsuite/sidecheck.address/fast-copies.sh
SELF_TESTS += testsuite/sidecheck.ahead/switched-off.sh
SELF_TESTS += testsuite/sidecheck.hoist/fast-copies.sh
SELF_TESTS += testsuite/sidecheck.undefined/removed-checks.sh
SELF_TESTS += testsuite/sidecheck.behind/profile.sh
SELF_TESTS += testsuite/sidecheck.behind/random-predicates.py
SELF_TESTS += testsuite/sidecheck.prepare/handler-kinds.sh

LONG_CHECKS += check-predicates
check-predicates: all
	mkdir -p test-results && cd test-results && SIDECHECK='$(abs_builddir)/sidecheck' CC='$(TARGET_CC)' \
	  $(PYTHON) -B $(abs_srcdir)/testsuite/sidecheck.behind/random-predicates.py 0 200

LONG_CHECKS += check-distribution
check-distribution: dist
	$(srcdir)/testsuite/packaging/distribution.sh $(distdir).tar.gz $(abs_srcdir)

# The tests whose outcome depends on the compiler, as patterns for run-tests.
COMPILER_TESTS = sidecheck. differential/ driver/ packaging/ report/advice report/counts \
  report/files report/notes report/options

# Each compiler is configured from a copy of the sources, which may be configured in place.
check-compilers:
	$(MKDIR_P) compilers
	$(MAKE) $(AM_MAKEFLAGS) distdir distdir=compilers/sources
	CXX='$(CXX)' CXXFLAGS='$(CXXFLAGS)' COMPILER_TESTS='$(COMPILER_TESTS)' \
	  $(srcdir)/testsuite/compilers/check.sh compilers/sources $(COMPILERS)
fetch-compilers:
	$(srcdir)/testsuite/compilers/fetch.sh compilers/toolchains
distclean-local:
	rm -rf compilers
.PHONY: check-compilers fetch-compilers

check-long: check
	$(MAKE) $(AM_MAKEFLAGS) $(LONG_CHECKS)
.PHONY: check-long $(LONG_CHECKS)

include testsuite/bench/local.mk
include testsuite/differential/local.mk
include testsuite/report/local.mk
include testsuite/runtime/local.mk
include testsuite/unit/local.mk
