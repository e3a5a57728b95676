// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the commonest words of a text with string_view, unordered_map and partial_sort.
// on: -O2 -D_GLIBCXX_ASSERTIONS
// off: -O2
// library: libstdc++
#include "sample-text.h"
#include "suite.h"

#include <algorithm>
#include <cstdio>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>
using Ranking = std::vector<std::pair<int, std::string_view>>;

[[gnu::noinline]] Ranking commonest(std::string_view text, size_t wanted) {
  std::unordered_map<std::string_view, int> counts;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = ++end) {
    while (end < text.size() && text[end] != ' ')
      end++;
    counts[text.substr(begin, end - begin)]++;
  }
  Ranking ranking;
  for (auto [word, count] : counts)
    ranking.emplace_back(count, word);
  wanted = std::min(wanted, ranking.size());
  std::partial_sort(ranking.begin(), ranking.begin() + wanted, ranking.end(), std::greater<>());
  ranking.resize(wanted);
  return ranking;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 2, 20, 100);
  unsigned seed = 1, sum = 0;
  std::string text(200000, ' ');
  write_sample_text(text.data(), text.size(), &seed);
  for (int pass = 0; pass < run.passes; pass++) {
    if (pass == run.faulty_pass)
      text.resize(100); // Fault: fewer words than the ranking shows.
    Ranking ranking = commonest(std::string_view(text).substr(pass), 50);
    for (size_t place = 0; place < 50; place++)
      sum = sum * 31 + ranking[place].first;
  }
  std::printf("%08x\n", sum);
}
