// SPDX-License-Identifier: GPL-3.0-or-later
// Summarises windows of a series with the standard algorithms, through the checked iterators of
// Microsoft's gsl::span. Its checks cannot be turned off, so std::span stands in for that.
// on: -O2 -std=c++20 -DCHECKED
// off: -O2 -std=c++20
// library: Microsoft GSL
#include "../suite/suite.h"

#include <algorithm>
#include <numeric>
#include <vector>

#if __cplusplus >= 202002L && !defined CHECKED
#include <span>
using Samples = std::span<int>;
#else
#include <gsl/span>
using Samples = gsl::span<int>;
#endif

[[gnu::noinline]] long summarise(Samples window, Samples scratch) {
  std::adjacent_difference(window.begin(), window.end(), scratch.begin());
  const long energy = std::inner_product(scratch.begin(), scratch.end(), scratch.begin(), 0L);
  const auto [least, most] = std::minmax_element(window.begin(), window.end());
  std::copy(window.begin(), window.end(), scratch.begin());
  const auto middle = scratch.begin() + long(scratch.size() / 2);
  std::nth_element(scratch.begin(), middle, scratch.end());
  const int median = *middle;
  const long outliers =
      std::count_if(window.begin(), window.end(), [=](int value) { return value > 2 * median; });
  std::partial_sum(window.begin(), window.end(), scratch.begin());
  return energy + *most - *least + median + outliers + scratch.back();
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 2, 30, 150);
  unsigned seed = 1;
  std::vector<int> series(20000), scratch(1000);
  for (int &value : series)
    value = int(next_random(&seed) % 1000);
  long sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    const size_t length = scratch.size() + (pass == run.faulty_pass); // Fault: one too many.
    for (size_t start = pass; start + length <= series.size(); start += 250)
      sum += summarise(Samples(series).subspan(start, length), scratch);
  }
  printf("%ld\n", sum);
}
