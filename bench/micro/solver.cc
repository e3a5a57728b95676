// SPDX-License-Identifier: GPL-3.0-or-later
// The time of one query to the Omega test and to the dependence analysis.
#include "testsuite/unit/notation.h"

#include <benchmark/benchmark.h>

namespace sidecheck::test {
namespace {

using dependence::Analysis;
using omega::Answer;

constexpr unsigned long steps = Analysis::default_steps;

// A triangular nest DEPTH deep, with every type bound that a compiler would state.
std::string nest(long depth) {
  std::string text = "-2^31 <= n < 2^31, 0 <= size < 2^64, n <= size, 0 <= i0 < n, i0 < 2^31";
  for (long loop = 1; loop < depth; ++loop) {
    const std::string index = "i" + std::to_string(loop);
    text.append(", i").append(std::to_string(loop - 1)).append(" < ").append(index);
    text.append(" < n, -2^31 <= ").append(index).append(" < 2^31");
  }
  return text;
}

template <typename Query> void measure(benchmark::State &state, Query query) {
  omega::Budget budget(steps);
  while (state.KeepRunning()) {
    budget = omega::Budget(steps);
    if (!query(budget))
      state.SkipWithError("wrong answer");
  }
  state.counters["steps"] = double(steps - budget.remaining());
}

void omega_decides(benchmark::State &state, const std::string &text, Answer expected) {
  const omega::System system = Notation().system(text);
  measure(state, [&](omega::Budget &budget) { return system.satisfiable(budget) == expected; });
}

void omega_proves_check(benchmark::State &state) {
  const std::string innermost = "i" + std::to_string(state.range(0) - 1);
  omega_decides(state, nest(state.range(0)) + ", " + innermost + " - i0 >= size", Answer::no);
}

void omega_finds_failure(benchmark::State &state) {
  const std::string innermost = "i" + std::to_string(state.range(0) - 1);
  omega_decides(state, nest(state.range(0)) + ", " + innermost + " + i0 >= size", Answer::yes);
}

// The flow edges of one pair in a nest two deep, with the cheap tests (0) and without (1).
void flow_edges(benchmark::State &state, const char *domain, const char *written,
                const char *loaded, size_t edges) {
  Notation notation;
  const std::vector<dependence::Access> writes{notation.write("i, j", domain, written)};
  const dependence::Access read = notation.read("i, j", domain, loaded);
  Analysis analysis(steps, state.range(0) == 0 ? Analysis::Method::cheap_tests_first
                                               : Analysis::Method::omega_only);
  while (state.KeepRunning())
    if (analysis.flow_into(read, writes).size() != edges)
      state.SkipWithError("wrong answer");
}

void with_and_without_cheap_tests(benchmark::internal::Benchmark *benchmark) {
  benchmark->ArgName("omega_only")->Arg(0)->Arg(1);
}

constexpr const char *square = "i < n < 2^31, j < n";

BENCHMARK(omega_proves_check)->ArgName("depth")->Arg(2)->Arg(4)->Arg(12);
BENCHMARK(omega_finds_failure)->ArgName("depth")->Arg(2)->Arg(4)->Arg(12);
BENCHMARK_CAPTURE(omega_decides, wrap_around,
                  "0 <= u < n < 2^64, 0 <= w < 2^64, w = u + 1 - 2^64*k, w > n", Answer::no);
BENCHMARK_CAPTURE(omega_decides, splinters, "27 <= 11*x + 13*y <= 45, -10 <= 7*x - 9*y <= 4",
                  Answer::no);
BENCHMARK_CAPTURE(flow_edges, ziv, square, "0, 1", "0, 2", 0)->Apply(with_and_without_cheap_tests);
BENCHMARK_CAPTURE(flow_edges, strong_siv, square, "i + 1, j", "i, j + 1", 1)
    ->Apply(with_and_without_cheap_tests);
BENCHMARK_CAPTURE(flow_edges, weak_zero_siv, square, "i + 1, j", "0, j", 0)
    ->Apply(with_and_without_cheap_tests);
BENCHMARK_CAPTURE(flow_edges, triangular, "j < i < n < 2^31", "j", "i", 0)
    ->Apply(with_and_without_cheap_tests);
BENCHMARK_CAPTURE(flow_edges, symbolic_stride, square, "n*i + n + j", "n*i + j", 1)
    ->Apply(with_and_without_cheap_tests);
BENCHMARK_CAPTURE(flow_edges, coupled, square, "i, j", "j, i", 1)
    ->Apply(with_and_without_cheap_tests);

} // namespace
} // namespace sidecheck::test
