# SPDX-License-Identifier: GPL-3.0-or-later
# Tests of the parts that include no GCC header, on GoogleTest.

# The micro-benchmarks link this too.
EXTRA_LIBRARIES = testsuite/unit/libsupport.a
CLEANFILES += $(EXTRA_LIBRARIES)
testsuite_unit_libsupport_a_SOURCES = testsuite/unit/notation.cc testsuite/unit/random-system.cc
SOLVER_TEST_LIBS = testsuite/unit/libsupport.a libsolver.a $(GMP_LIBS)

if HAVE_GTEST
check_PROGRAMS += testsuite/unit/solver-test
SELF_TESTS += testsuite/unit/solver-test
testsuite_unit_solver_test_SOURCES = testsuite/unit/omega-test.cc \
  testsuite/unit/dependence-test.cc testsuite/unit/dependence-random-test.cc \
  testsuite/unit/assignment-test.cc testsuite/unit/polynomial-test.cc
testsuite_unit_solver_test_DEPENDENCIES = testsuite/unit/libsupport.a libsolver.a
testsuite_unit_solver_test_LDADD = -lgtest_main -lgtest $(SOLVER_TEST_LIBS)

if HAVE_ISL
check_PROGRAMS += testsuite/unit/omega-isl-test
SELF_TESTS += testsuite/unit/omega-isl-test
testsuite_unit_omega_isl_test_SOURCES = testsuite/unit/omega-isl-test.cc
testsuite_unit_omega_isl_test_DEPENDENCIES = testsuite/unit/libsupport.a libsolver.a
testsuite_unit_omega_isl_test_LDADD = -lgtest_main -lgtest -lisl $(SOLVER_TEST_LIBS)

LONG_CHECKS += check-omega-long
check-omega-long: testsuite/unit/omega-isl-test$(EXEEXT)
	SIDECHECK_TEST_SYSTEMS=100000 testsuite/unit/omega-isl-test$(EXEEXT)
endif
endif
