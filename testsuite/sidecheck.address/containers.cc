// SPDX-License-Identifier: GPL-3.0-or-later
// Vectors, their rows and members, with the spare capacity poisoned. The library's own checks are
// hoisted first, by guards that must not trip AddressSanitizer.
// { dg-require native }
// { dg-options "-O2 -g -fsanitize=address -D_GLIBCXX_SANITIZE_VECTOR" }
// { dg-options "-O3 -g -fsanitize=address -D_GLIBCXX_ASSERTIONS" }
#include "support/blocks.h"

#include <vector>

using Row = std::vector<long>;

// { dg-run pass rows 300 } fast
// { dg-run fault rows 301 }
KERNEL long rows(const std::vector<Row> &matrix, size_t width) {
  long total = 0;
  for (const Row &row : matrix)
    for (size_t x = 0; x < width; x++)
      total += row[x]; // { dg-placement hoisted } { dg-placement hoisted|main|proved }
  return total;
}

struct Filter {
  long *samples;
  long count, gain;
  void apply();
};

// The stores may reach the members, for all that GCC knows.
// { dg-run pass members 20000 } fast
// { dg-run fault members 20000 hole }
// { dg-run fault members 0 }
KERNEL void Filter::apply() {
  for (long i = 0; i < count; i++) // { dg-placement hoisted } { dg-placement hoisted|main|proved }
    samples[i] &= gain;            // { dg-placement hoisted } { dg-placement hoisted|main|proved }
}

// The bound of the library's check has been freed, but the loop has another fault to report first.
// { dg-run pass two_faults 0 }
// { dg-run fault two_faults 1 freed }
KERNEL long two_faults(const long *first, const Row &second, size_t count) {
  long total = 0;
  for (size_t i = 0; i < count; i++) {
    total ^= first[i];
    total += second[i];
  }
  return total;
}

int main(int /*argc*/, char **argv) {
  start(argv);
  long n = number(1);
  if (is_case("rows")) {
    std::vector<Row> matrix(8, Row(301, 1));
    matrix[5].pop_back();
    show(rows(matrix, n));
  }
  if (is_case("members")) {
    auto *filter = (Filter *)block(n ? sizeof(Filter) : sizeof(Filter) - 8);
    filter->samples = (long *)flawed(8 * 20000);
    filter->count = 20000;
    filter->apply();
  }
  if (is_case("two_faults")) {
    Row *row = new Row(100, 1);
    if (n)
      delete row;
    show(two_faults((long *)flawed(800), *row, 100));
  }
}
