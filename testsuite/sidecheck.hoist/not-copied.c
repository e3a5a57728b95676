// SPDX-License-Identifier: GPL-3.0-or-later
// A loop is copied only if it may be hot, fits the budget for code growth, and gains enough.
// { dg-sidecheck "--mode=exact" }
#include <assert.h>

__attribute__((cold)) void seldom(int *cells, int n, int size) {
  for (int i = 0; i < n; i++) {
    assert(i < size); // { dg-placement main "cold" }
    cells[i]++;
  }
}

__attribute__((optimize("Os"))) void compact(int *cells, int n, int size) {
  for (int i = 0; i < n; i++) {
    assert(i < size); // { dg-placement main "optimised for size" }
    cells[i]++;
  }
}

#define TEN_TIMES(x) x x x x x x x x x x

void slow_body(volatile double *x, int n, int size) {
  for (int i = 0; i < n; i++) {
    assert(i < size); // { dg-placement main "costs too little" }
    TEN_TIMES(TEN_TIMES(*x = 1 / *x;))
  }
}

void huge_body(volatile double *x, int n, int size) {
  for (int i = 0; i < n; i++) {
    assert(i < size); // { dg-placement main "budget for code growth" }
    TEN_TIMES(TEN_TIMES(TEN_TIMES(*x = *x * 3 + *x;)))
  }
}

void computed_goto(int *cells, int n, int size) {
  static const void *const steps[] = {&&add, &&scale};
  for (int i = 0; i < n; i++) {
    assert(i < size); // { dg-placement main "cannot be copied" }
    goto *steps[i & 1];
  add:
    cells[i]++;
  scale:
    cells[i] *= 2;
  }
}

// GCC takes this loop for cold, by the product of its guesses alone.
int after_early_returns(const volatile int *keys, int *cells, int n, int size) {
  TEN_TIMES(if (keys[0] > keys[1]) return 1; if (keys[2] > keys[3]) return 2;)
  for (int i = 0; i < n; i++) {
    assert(i < size); // { dg-placement hoisted }
    cells[i]++;
  }
  return 0;
}
