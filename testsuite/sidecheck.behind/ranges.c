// SPDX-License-Identifier: GPL-3.0-or-later
// What the analyses of values and dependences tell a job about the memory that it reads.
// { dg-options "-O2 -lm" }
// { dg-run pass }
// { dg-run fault halves }
// { dg-run fault behind }
// { dg-run fault message }
// { dg-run fault rows }
// { dg-run fault wraps }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=always" helper }
#include "support/scenario.h"
#include "support/sorted.h"

#define APART __attribute__((noipa))

// The dependence analysis shows that the stores never reach the half that is checked.
// { dg-scan-dump-not sidecheck {for: .* = upper_} }
APART void halves(int *cells, int half) {
  int is_valid = 1;
  for (long i = 0; i < half; i++)
    is_valid &= cells[i] >= 0;
  assert(is_valid); // { dg-placement behind "values; reads memory in place$" }
  for (long i = half; i < 2L * half; i++) {
    int upper = work(i) >> 1;
    cells[i] = upper;
  }
}

// Here they do reach it, one iteration later.
APART void behind(int *cells, long count) {
  for (long i = 1; i < count; i++) {
    int is_valid = 1;
    for (long k = i; k < count; k++)
      is_valid &= cells[k] >= 0;
    assert(is_valid); // { dg-placement behind }
    cells[i + 1] = 0;
  }
}

// No store follows a failure path in the program, yet one must not overtake what that path reads.
APART void message(int *cells, double x) {
  if (!COSTLY(x)) { // { dg-placement behind }
    fprintf(stderr, "%d\n", cells[3]);
    abort();
  }
  cells[3]++;
}

// A nest with a symbolic stride has a range too.
APART void rows(const int *table, long height, long width, int *out) {
  int is_valid = 1;
  for (long y = 0; y < height; y++)
    for (long x = 0; x < width; x++)
      is_valid &= table[y * width + x] >= 0;
  assert(is_valid); // { dg-placement behind "tests for overlap" }
  for (long i = 0; i < 64; i++)
    out[i] = i;
}

// The counter wraps before it meets its bound, so the trip count is not their difference.
APART unsigned wraps(const int *cells, unsigned first, unsigned last) {
  for (unsigned i = first; i != last; i++)
    assert(cells[i & 4095] >= 0); // { dg-placement behind }
  return work(first);
}

int main(int argc, char **argv) {
  static int cells[4097];
  start(argc, argv);
  cells[99] = -is("halves");
  halves(cells, 100);
  cells[2] = -is("behind");
  behind(cells, 300);
  message(cells, input(is("message")));
  cells[4095] = -is("rows");
  rows(cells, 64, 64, cells + 4032);
  cells[1500] = -is("wraps");
  printf("%u %d\n", wraps(cells, -2000, 2000), cells[4095]);
}
