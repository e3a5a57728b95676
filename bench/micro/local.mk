# SPDX-License-Identifier: GPL-3.0-or-later
# Google Benchmark programs, in EXTRA_PROGRAMS so that only those who run them need the library.

EXTRA_PROGRAMS += bench/micro/solver
bench_micro_solver_SOURCES = bench/micro/solver.cc
bench_micro_solver_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)
bench_micro_solver_DEPENDENCIES = testsuite/unit/libsupport.a libsolver.a
bench_micro_solver_LDADD = -lbenchmark_main -lbenchmark $(SOLVER_TEST_LIBS)

EXTRA_PROGRAMS += bench/micro/costs bench/micro/runtime-costs bench/micro/runtime-limits
runtime_bench_cppflags = -I$(srcdir)/runtime -I$(srcdir)
bench_micro_costs_SOURCES = bench/micro/costs.cc
bench_micro_costs_CPPFLAGS = $(runtime_bench_cppflags) -I$(srcdir)/plugin
bench_micro_costs_LDFLAGS = -static -pthread
bench_micro_costs_LDADD = libhelper.la -lbenchmark
bench_micro_runtime_costs_SOURCES = bench/micro/runtime-costs.cc
bench_micro_runtime_costs_CPPFLAGS = $(runtime_bench_cppflags)
bench_micro_runtime_costs_LDFLAGS = -static -pthread
bench_micro_runtime_costs_LDADD = libhelper.la -lbenchmark
bench_micro_runtime_limits_SOURCES = bench/micro/runtime-limits.cc
bench_micro_runtime_limits_CPPFLAGS = $(runtime_bench_cppflags)
bench_micro_runtime_limits_LDFLAGS = -static -pthread
bench_micro_runtime_limits_LDADD = libhelper.la -lbenchmark
