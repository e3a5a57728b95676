// SPDX-License-Identifier: GPL-3.0-or-later
// Interpolates batches of queries in a large table, after asserting that the table is sorted.
// on: -O2
// off: -O2 -DNDEBUG
// target: 1.20
#include "suite.h"

#include <algorithm>
#include <cassert>
#include <cstdio>
#include <vector>

[[gnu::noinline]] double interpolate_sum(const std::vector<double> &knots,
                                         const std::vector<double> &values,
                                         const std::vector<double> &queries) {
  assert(std::is_sorted(knots.begin(), knots.end()));
  double sum = 0;
  for (double query : queries) {
    size_t above = std::upper_bound(knots.begin() + 1, knots.end() - 1, query) - knots.begin();
    double share = (query - knots[above - 1]) / (knots[above] - knots[above - 1]);
    sum += values[above - 1] + share * (values[above] - values[above - 1]);
  }
  return sum;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 20, 700, 3500);
  volatile size_t table_size = 100000, batch_size = 300;
  unsigned seed = table_size;
  std::vector<double> knots(table_size), values(table_size), queries(batch_size);
  double end = 0, total = 0;
  for (double &knot : knots)
    knot = end += .5 + next_fraction(&seed);
  for (double &value : values)
    value = next_fraction(&seed);
  for (int batch = 0; batch < run.passes; batch++) {
    if (batch == run.faulty_pass)
      std::swap(knots[70000], knots[70001]); // Fault: two rows out of order.
    for (double &query : queries)
      query = end * next_fraction(&seed);
    total += interpolate_sum(knots, values, queries);
  }
  std::printf("%.6e\n", total);
}
