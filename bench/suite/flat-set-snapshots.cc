// SPDX-License-Identifier: GPL-3.0-or-later
// Answers queries from successive snapshots of a sorted index. Boost.Container asserts that each
// snapshot that a flat_set adopts is sorted and free of duplicates.
// on: -O2
// off: -O2 -DNDEBUG
// library: Boost.Container
#include "suite.h"

#include <boost/container/flat_set.hpp>
#include <cstdio>
#include <utility>

using Index = boost::container::flat_set<unsigned>;

// Takes over KEYS, and returns how many of QUERIES random keys are among them.
[[gnu::noinline]] long serve(Index &index, Index::sequence_type &keys, int queries, unsigned seed) {
  index.adopt_sequence(boost::container::ordered_unique_range, std::move(keys));
  const unsigned limit = 4 * index.size();
  long hits = 0;
  for (int query = 0; query < queries; query++)
    hits += index.count(next_random(&seed) % limit);
  return hits;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 4, 1000, 6000);
  volatile unsigned size = 30000;
  unsigned seed = size;
  Index::sequence_type keys(size);
  for (unsigned i = 0; i < keys.size(); i++)
    keys[i] = 4 * i + next_random(&seed) % 4;
  Index index;
  long hits = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    const unsigned changed = 1 + next_random(&seed) % (keys.size() - 1);
    // Fault: a key that is entered twice.
    keys[changed] = pass == run.faulty_pass ? keys[changed - 1] : 4 * changed + pass % 4;
    hits += serve(index, keys, 300, pass);
    keys = index.extract_sequence();
  }
  std::printf("%ld\n", hits);
}
