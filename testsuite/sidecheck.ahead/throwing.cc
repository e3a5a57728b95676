// SPDX-License-Identifier: GPL-3.0-or-later
// An exception leaves the loop with the helper cancelled, so the catcher may free the indices.
// { dg-sidecheck "" "helper=always" helper }
// { dg-run pass 5000 999 }
// { dg-run pass 0 1000 }
// { dg-run pass 5000 1000 }
// { dg-run pass 9999 1000 }
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <vector>

[[gnu::noipa]] void count(std::vector<long> &counts, const std::vector<unsigned> &index,
                          unsigned short *seen) {
  for (size_t i = 0; i < index.size(); i++) {
    seen[i] = 1;
    seen[i] += counts.at(index[i]); // { dg-placement ahead }
  }
}

int main(int, char **argv) {
  std::vector<long> counts(1000, 2);
  static unsigned short seen[10000];
  for (int round = 0; round < 3; round++)
    try {
      std::vector<unsigned> index(10000, round);
      index[std::atoi(argv[1])] = std::atoi(argv[2]);
      count(counts, index, seen);
    } catch (const std::out_of_range &error) {
      std::puts(error.what());
    }
  long total = 0;
  for (unsigned short one : seen)
    total += one;
  std::printf("%ld\n", total);
}
