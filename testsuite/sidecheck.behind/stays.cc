// SPDX-License-Identifier: GPL-3.0-or-later
// What must stay on the main thread, whatever it costs.
// { dg-options "-O2 -fPIC -ffp-contract=off" }
// { dg-run pass }
// { dg-run fault index }
// { dg-run fault joined }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=always" helper }
#include "support/scenario.h"

#include <cctype>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <pthread.h>
#include <stdexcept>
#include <vector>

static int calls;
static thread_local int depth;

static NOINLINE bool counts_calls(double x) {
  calls++;
  return COSTLY(x);
}

static inline bool counts_cells(const int *cells, int size) {
  for (int i = 0; i < size; i++, calls++)
    if (cells[i] < 0)
      return false;
  return true;
}

static NOINLINE bool is_shallow() {
  return depth == 1;
}

static inline bool is_word(const char *text) {
  for (; *text; text++)
    if (!std::isalpha(*text))
      return false;
  return true;
}

NOINLINE bool interposable(double x) {
  return COSTLY(x);
}

static inline int sum_to(const std::vector<int> &cells, size_t size) {
  int sum = 0;
  for (size_t i = 0; i < size; i++)
    sum += cells.at(i); // { dg-placement main }
  return sum;
}

NOINLINE void impure(double x, const int *cells, int size, pthread_t owner, const char *text) {
  assert(counts_calls(x));                      // { dg-placement main "'counts_calls'.*writes" }
  assert(counts_cells(cells, size));            // { dg-placement main "writes memory on line 28" }
  assert(is_shallow());                         // { dg-placement main "thread-local" }
  assert(pthread_equal(pthread_self(), owner)); // { dg-placement main "'pthread_self'" }
  assert(is_word(text));                        // { dg-placement main "'isalpha'" }
  assert(interposable(x));                      // { dg-placement main "'interposable'" }
}

NOINLINE int looks_at_errno(double x) {
  errno = 0;
  assert(!(std::log(x) > 1)); // { dg-placement main "'log'" }
  return errno;
}

NOINLINE void throws(double x, const std::vector<int> &cells, size_t size) {
  if (!COSTLY(x)) // { dg-placement main "handler may throw" }
    throw std::domain_error("angle");
  assert(sum_to(cells, size) >= 0); // { dg-placement main "holds a check whose handler may throw" }
}

// The loop writes only a local variable, but the program goes on to read it.
NOINLINE double fills_local(double x, int index) {
  double powers[40];
  for (int i = 0; i < 40; i++) {
    assert(COSTLY(x / (i + 1))); // { dg-placement behind "iterations" }
    powers[i] = x * i;
  }
  return powers[index];
}

// GCC deletes the second check, so the half that implies it must not be overtaken.
NOINLINE void conjuncts(double x, int *cells, size_t index, size_t size) {
  assert(COSTLY(x) && index < size); // { dg-placement behind } { dg-placement main }
  assert(index < size);              // { dg-placement none }
  cells[index] = 1;
}

NOINLINE void joined_conjuncts(double x, int *cells, size_t index, size_t size) {
  bool holds = COSTLY(x), fits = index < size;
  assert(holds & fits); // { dg-placement main }
  cells[index] = 1;
}

int main(int argc, char **argv) {
  start(argc, argv);
  std::vector<int> cells(opaque(10));
  depth = opaque(1);
  impure(input(0), cells.data(), opaque(10), pthread_self(), argv[0] + std::strlen(argv[0]) - 3);
  std::printf("%d %d\n", calls, looks_at_errno(opaque(-1)));
  for (int faulty = 0; faulty < 2; faulty++)
    try {
      throws(input(faulty), cells, opaque(11));
    } catch (const std::exception &error) {
      std::puts(error.what());
    }
  std::printf("%g\n", fills_local(input(0), opaque(39)));
  conjuncts(input(0), cells.data(), is("index") ? size_t{1} << 40 : 0, cells.size());
  joined_conjuncts(input(0), cells.data(), is("joined") ? size_t{1} << 40 : 0, cells.size());
}
