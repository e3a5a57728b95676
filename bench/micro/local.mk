# SPDX-License-Identifier: GPL-3.0-or-later
# Google Benchmark programs, in EXTRA_PROGRAMS so that only those who run them need the library.

EXTRA_PROGRAMS += bench/micro/solver
bench_micro_solver_SOURCES = bench/micro/solver.cc
bench_micro_solver_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/testsuite
bench_micro_solver_DEPENDENCIES = testsuite/unit/libsupport.a libsolver.a
bench_micro_solver_LDADD = -lbenchmark_main -lbenchmark $(SOLVER_TEST_LIBS)
