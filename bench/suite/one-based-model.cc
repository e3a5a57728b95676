// SPDX-License-Identifier: GPL-3.0-or-later
// Gradient ascent on a grouped regression, in generated style: 1-based indexing that throws when
// out of range.
// on: -O3
// off: -O3 -DNO_RANGE_CHECKS
// shape: loops
// target: 1.25
#include "suite.h"

#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>
using std::vector;

[[noreturn, gnu::noinline]] void bad_index(const char *name, int i, int size) {
  throw std::out_of_range(std::string(name) + "[" + std::to_string(i) +
                          "] not in 1:" + std::to_string(size));
}
template <class V> inline auto &get1(V &v, int i, [[maybe_unused]] const char *name) {
#ifndef NO_RANGE_CHECKS
  if (i < 1 || i > int(v.size()))
    bad_index(name, i, v.size());
#endif
  return v[i - 1];
}

struct Model {
  int N, K, statement = 0;
  vector<vector<double>> x, beta, grad;
  vector<double> y;
  vector<int> group;
  [[gnu::noinline]] double log_density() try {
    double lp = 0;
    for (int n = 1; n <= N; ++n) {
      statement = 1;
      double r = get1(y, n, "y");
      for (int k = 1; k <= K; ++k) {
        statement = 2;
        r -= get1(get1(x, n, "x"), k, "x") *
             get1(get1(beta, get1(group, n, "group"), "beta"), k, "beta");
      }
      for (int k = 1; k <= K; ++k) {
        statement = 3;
        get1(get1(grad, get1(group, n, "group"), "grad"), k, "grad") +=
            r * get1(get1(x, n, "x"), k, "x");
      }
      lp -= r * r / 2;
    }
    return lp;
  } catch (const std::exception &e) {
    throw std::runtime_error(e.what() + (" in statement " + std::to_string(statement)));
  }
};

int main(int argc, char **argv) try {
  const auto run = parse_run(argc, argv, 40, 600, 3000);
  volatile int N = 2000, K = 12, G = 40;
  unsigned seed = N;
  auto draw = [&] { return ((seed = seed * 1664525 + 1013904223) >> 8) / 16777216.; };
  Model m;
  m.N = N, m.K = K;
  m.x.assign(N, vector<double>(K)), m.beta.assign(G, vector<double>(K)), m.grad = m.beta;
  for (auto &row : m.x) {
    for (double &v : row)
      v = draw() - .5;
    m.group.push_back(1 + draw() * G), m.y.push_back(row[0] * m.group.back() + draw());
  }
  for (int step = 0; step < run.passes; step++) {
    if (step == run.faulty_pass)
      m.group[1500] = 0; // Fault: a 0-based group number.
    m.log_density();
    for (int g = 0; g < G; g++)
      for (int k = 0; k < K; k++)
        m.beta[g][k] += 1e-3 * m.grad[g][k], m.grad[g][k] = 0;
  }
  std::printf("%.4e\n", m.log_density());
} catch (const std::exception &e) {
  return std::fprintf(stderr, "%s\n", e.what()), 1;
}
