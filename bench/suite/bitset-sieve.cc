// SPDX-License-Identifier: GPL-3.0-or-later
// Counts twin primes with a sieve of Eratosthenes in a Boost dynamic_bitset.
// on: -O2
// off: -O2 -DNDEBUG
// shape: loops
// library: Boost.DynamicBitset
#include "suite.h"

#include <boost/dynamic_bitset.hpp>
#include <cstdio>

[[gnu::noinline]] size_t count_twins(boost::dynamic_bitset<> &prime, size_t limit) {
  prime.set();
  for (size_t p = 2; p * p < limit; p++)
    if (prime.test(p))
      for (size_t multiple = p * p; multiple < limit; multiple += p)
        prime.reset(multiple);
  size_t twins = 0;
  for (size_t n = 3; n + 2 < limit; n += 2)
    twins += prime.test(n) && prime.test(n + 2);
  return twins;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 2, 20, 100);
  size_t total = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    size_t limit = 400001 + 1000 * pass;
    boost::dynamic_bitset<> prime(limit - (pass == run.faulty_pass)); // Fault: one bit short.
    total += count_twins(prime, limit);
  }
  std::printf("%zu\n", total);
}
