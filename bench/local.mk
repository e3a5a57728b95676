# SPDX-License-Identifier: GPL-3.0-or-later

include bench/micro/local.mk
include bench/report/local.mk

# BENCH_FLAGS goes to the harness: see docs/benchmarking.md.
BENCH_RUN = $(PYTHON) -B $(srcdir)/bench/run.py
BENCH_TOOLS = --launcher=./sidecheck --cc='$(TARGET_CC)' --cxx='$(TARGET_CXX)' --fc='$(TARGET_FC)'

bench: all-am
	@$(BENCH_RUN) suite $(BENCH_TOOLS) $(BENCH_FLAGS)

bench-corpus: all-am
	@$(BENCH_RUN) suite --groups=corpus $(BENCH_TOOLS) $(BENCH_FLAGS)

bench-undefined bench-address: all-am
	@$(BENCH_RUN) suite --checks=$(@:bench-%=%) $(BENCH_TOOLS) $(BENCH_FLAGS)

bench-ablation bench-conditions bench-compile-cost bench-scaling: all-am
	@$(BENCH_RUN) $(@:bench-%=%) $(BENCH_TOOLS) $(BENCH_FLAGS)

bench-limits: bench-conditions bench-compile-cost bench-scaling

clean-local: clean-bench-cache
clean-bench-cache:
	rm -rf bench-results/cache

.PHONY: bench bench-corpus bench-undefined bench-address bench-ablation bench-conditions \
  bench-compile-cost bench-scaling bench-limits clean-bench-cache
