# SPDX-License-Identifier: GPL-3.0-or-later

SELF_TESTS += testsuite/differential/csmith.py
SELF_TESTS += testsuite/differential/flags.py
SELF_TESTS += testsuite/differential/gcc_tests.py
SELF_TESTS += testsuite/differential/mutations.py
SELF_TESTS += testsuite/differential/nests.py
SELF_TESTS += testsuite/differential/planted.py
SELF_TESTS += testsuite/differential/sweeps.py

# Faulty kernels are saved in the directory in which the scripts run.
DIFFERENTIAL = mkdir -p test-results/differential && cd test-results/differential && \
  SIDECHECK='$(abs_builddir)/sidecheck' CC='$(TARGET_CC)' CXX='$(TARGET_CXX)' FC='$(TARGET_FC)' \
  $(PYTHON) -B $(abs_srcdir)/testsuite/differential

LONG_CHECKS += check-nests check-sweeps check-gcc-tests check-csmith check-planted check-flags
LONG_CHECKS += check-mutations
check-nests: all
	$(DIFFERENTIAL)/nests.py --first 0 --batches 400 --reduce
check-sweeps: all
	$(DIFFERENTIAL)/sweeps.py --first 0 --batches 220 --reduce
check-gcc-tests: all
	$(DIFFERENTIAL)/gcc_tests.py --all
check-csmith: all
	$(DIFFERENTIAL)/csmith.py --count 2200
check-planted: all
	$(DIFFERENTIAL)/planted.py --all --runs 500
check-flags: all
	$(DIFFERENTIAL)/flags.py --all
check-mutations: all
	$(DIFFERENTIAL)/mutations.py --compile "$(CXX) -I$(abs_srcdir)/plugin \
	  -isystem $(GCC_PLUGIN_DIR)/include $(CPPFLAGS) $(sidecheck_so_CXXFLAGS)"
