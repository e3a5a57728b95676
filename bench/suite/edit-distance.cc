// SPDX-License-Identifier: GPL-3.0-or-later
// Levenshtein distances between passages of text, in a table of nested std::vector.
// on: -O2 -D_GLIBCXX_ASSERTIONS
// off: -O2
// shape: loops
// library: libstdc++
#include "sample-text.h"
#include "suite.h"

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>
using Table = std::vector<std::vector<int>>;

[[gnu::noinline]] int edit_distance(const std::string &a, const std::string &b, Table &cost) {
  for (size_t i = 0; i <= a.size(); i++)
    cost[i][0] = i;
  for (size_t j = 0; j <= b.size(); j++)
    cost[0][j] = j;
  for (size_t i = 1; i <= a.size(); i++)
    for (size_t j = 1; j <= b.size(); j++) {
      int replace = cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
      cost[i][j] = std::min(replace, std::min(cost[i - 1][j], cost[i][j - 1]) + 1);
    }
  return cost[a.size()][b.size()];
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 10, 200, 1000);
  volatile size_t length = 300;
  unsigned seed = length;
  std::string a(length, ' '), b = a;
  Table cost(a.size() + 1, std::vector<int>(b.size() + 1));
  long total = 0;
  for (int pair = 0; pair < run.passes; pair++) {
    if (pair == run.faulty_pass)
      cost[200].pop_back(); // Fault: a ragged table.
    write_sample_text(a.data(), a.size(), &seed);
    write_sample_text(b.data(), b.size(), &seed);
    total += edit_distance(a, b, cost);
  }
  std::printf("%ld\n", total);
}
