# SPDX-License-Identifier: GPL-3.0-or-later

SELF_TESTS += testsuite/bench/harness_test.py testsuite/bench/suite_test.py

LONG_CHECKS += check-corpus
check-corpus: all
	SIDECHECK='$(abs_builddir)/sidecheck' SIDECHECK_BUILDDIR='$(abs_builddir)' CC='$(TARGET_CC)' \
	  CXX='$(TARGET_CXX)' FC='$(TARGET_FC)' \
	  $(PYTHON) -B $(srcdir)/testsuite/bench/suite_test.py --groups=corpus
