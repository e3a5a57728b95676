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
	@./run-tests

clean-local: clean-test-results
clean-test-results:
	rm -rf test-results
.PHONY: clean-test-results

check-long: check
	$(MAKE) $(AM_MAKEFLAGS) $(LONG_CHECKS)
.PHONY: check-long $(LONG_CHECKS)
