// SPDX-License-Identifier: GPL-3.0-or-later
// When a handler throws, the catcher sees every store and every local as the plain build left them.
// { dg-run pass running_sum 1000 }
// { dg-run pass running_sum 1001 }
// { dg-run pass catching_inside 1000 }
// { dg-run pass catching_inside 1003 }
// { dg-run pass uncaught 1000 }
// { dg-run fault uncaught 1001 }
#include "../lib/kernels.h"

#include <stdexcept>
#include <vector>

KERNEL void running_sum(const std::vector<int> &v, int *sums, int n) {
  int i = 0, sum = 0;
  try {
    for (; i < n; i++) {
      sums[i] = -1;
      sum += v.at(i); // { dg-placement hoisted }
      sums[i] = sum;
    }
  } catch (const std::out_of_range &error) {
    puts(error.what());
  }
  printf("%d after %d\n", sum, i);
}

// The loop goes on after each failure, and the handler changes the bound.
KERNEL void catching_inside(std::vector<int> &v, size_t n) {
  for (size_t i = 0; i < n; i++)
    try {
      v.at(i)++; // { dg-placement hoisted|main }
    } catch (const std::out_of_range &error) {
      puts(error.what());
      v.resize(i + 2);
    }
}

KERNEL void uncaught(const std::vector<int> &v, int *to, size_t n) {
  for (size_t i = 0; i < n; i++)
    to[i] = v.at(i); // { dg-placement hoisted }
}

int main(int, char **argv) {
  start(argv);
  std::vector<int> v(1000, 3);
  if (is_case("running_sum"))
    running_sum(v, ints(1001), number(1));
  if (is_case("catching_inside"))
    catching_inside(v, number(1));
  if (is_case("uncaught"))
    uncaught(v, ints(1001), number(1));
}
