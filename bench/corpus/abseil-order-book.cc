// SPDX-License-Identifier: GPL-3.0-or-later
// An order book in Abseil's B-tree map: orders are added, cancelled and summed over a range of
// prices, under UBSan.
// on: -O2 -DNDEBUG -fsanitize=undefined -fno-sanitize-recover=all
// off: -O2 -DNDEBUG
// library: Abseil
#include "../suite/suite.h"

#include <absl/container/btree_map.h>
#include <climits>

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 4, 60, 300);
  absl::btree_map<int, int> book;
  unsigned seed = 1;
  long sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    for (int order = 0; order < 2000; order++) {
      book[int(next_random(&seed) % 20000)] += 1 + order % 9;
      book.erase(int(next_random(&seed) % 20000));
    }
    for (int query = 0; query < 200; query++) {
      const int lowest = int(next_random(&seed) % 20000);
      const auto end = book.upper_bound(lowest + 400);
      for (auto level = book.lower_bound(lowest); level != end; ++level)
        sum += level->second;
    }
    if (pass == run.faulty_pass)
      book.begin()->second += INT_MAX; // Fault: a quantity overflows.
  }
  printf("%ld\n", sum);
}
