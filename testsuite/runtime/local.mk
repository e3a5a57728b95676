# SPDX-License-Identifier: GPL-3.0-or-later

# The scenarios link libhelper statically, to look at its private state.
runtime_scenarios = testsuite/runtime/scenario.cc testsuite/runtime/ahead.cc \
  testsuite/runtime/behind.cc testsuite/runtime/faults.cc testsuite/runtime/policy.cc \
  testsuite/runtime/process.cc testsuite/runtime/dispatch.cc testsuite/runtime/system.cc \
  testsuite/runtime/simulation.cc
check_PROGRAMS += testsuite/runtime/scenarios
testsuite_runtime_scenarios_SOURCES = $(runtime_scenarios)
testsuite_runtime_scenarios_CPPFLAGS = -I$(srcdir)/runtime
testsuite_runtime_scenarios_LDFLAGS = -static -pthread
testsuite_runtime_scenarios_LDADD = libhelper.la
SELF_TESTS += testsuite/runtime/scenarios
SELF_TESTS += testsuite/runtime/linking.sh testsuite/runtime/models.sh
SELF_TESTS += testsuite/runtime/thread-sanitizer.sh

LONG_CHECKS += check-runtime-long
check-runtime-long: testsuite/runtime/scenarios
	SCENARIO_RECORDS=1000000000 SCENARIO_SECONDS=3600 testsuite/runtime/scenarios no_record
	$(srcdir)/testsuite/runtime/models.sh long
