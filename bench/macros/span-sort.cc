// SPDX-License-Identifier: GPL-3.0-or-later
// std::sort through the checked iterators of Microsoft's gsl::span. Its checks cannot be turned
// off, so pointers stand in for that.
// on: -O2 -DCHECKED
// off: -O2
// library: Microsoft GSL
// target: 1.30
#include "../suite/suite.h"

#include <algorithm>
#include <gsl/span>
#include <vector>

[[gnu::noinline]] void sort_first(gsl::span<unsigned> keys, long count) {
#ifdef CHECKED
  std::sort(keys.begin(), keys.begin() + count);
#else
  std::sort(keys.data(), keys.data() + count);
#endif
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 2, 30, 150);
  std::vector<unsigned> keys(20000);
  unsigned seed = 1, sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    for (unsigned &key : keys)
      key = next_random(&seed);
    sort_first(keys, long(keys.size()) + (pass == run.faulty_pass)); // Fault: one key too many.
    sum = sum * 31 + keys[pass % keys.size()];
  }
  printf("%08x\n", sum);
}
