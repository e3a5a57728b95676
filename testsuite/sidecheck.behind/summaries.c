// SPDX-License-Identifier: GPL-3.0-or-later
// A summary must describe the function that is really called, whichever file that comes from.
// { dg-options "-std=gnu17 -O2" }
// { dg-options "-std=gnu17 -O2 -flto" }
// { dg-options "-std=gnu17 -O2 -flto -flto-partition=max" }
// { dg-additional-sources support/definitions.c }
// { dg-run pass }
// { dg-run fault written }
// { dg-run fault thread }
// { dg-run fault number }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=always" helper }
#include "support/scenario.h"

enum { SIZE = 200000 };

extern int calls;
void flip_last(int *cells, int size);
void descend(void);
int is_deep(const int *cells, int size);
int calls_namesake(const int *cells, int size);

static NOINLINE int namesake(const int *cells, int size) {
  for (int i = 0; i < size; i++)
    if (cells[i] != 0)
      return 0;
  return 1;
}

// Its array makes it too large to inline.
inline int has_inline_body(const int *cells, int size) {
  int counts[SIZE];
  for (int i = 0; i < size; i++)
    counts[i] = cells[i];
  return counts[size / 2] == 0;
}

__attribute__((weak)) int is_overridden(const int *cells, int size) {
  return namesake(cells, size);
}

NOINLINE int counts_calls(const int *cells, int size) {
  assert(has_inline_body(cells, size)); // { dg-placement main }
  return calls;
}

NOINLINE int stays(const int *cells, int size) {
  assert(is_overridden(cells, size));  // { dg-placement main }
  assert(calls_namesake(cells, size)); // { dg-placement main }
  assert(is_deep(cells, size));        // { dg-placement main }
  return calls;
}

static NOINLINE void written_elsewhere(int *cells, int size) {
  assert(namesake(cells, size)); // { dg-placement behind }
  flip_last(cells, size);
}

static __thread int own_cells[100];

static NOINLINE int sum_of(const int *cells, int size) {
  int sum = 0;
  for (int i = 0; i < size; i++)
    sum += cells[i];
  return sum;
}

static NOINLINE int sums_to_zero(const int *cells, int size) {
  return sum_of(cells, size) == 0;
}

// GCC clones both callees for this address, which is another on the helper.
NOINLINE void of_thread(int size) {
  assert(sums_to_zero(own_cells, size)); // { dg-placement main "thread-local" }
}

// Without a prototype, an address may be passed as a number.
int starts_with_zeros();

NOINLINE void by_number(int *cells, int size) {
  assert(starts_with_zeros((long)cells, size)); // { dg-placement behind }
  cells[size - 1] = !cells[size - 1];
}

NOINLINE int starts_with_zeros(const int *cells, int size) {
  for (int i = 0; i < size; i++)
    if (cells[i] != 0)
      return 0;
  return 1;
}

int main(int argc, char **argv) {
  start(argc, argv);
  static int cells[SIZE];
  int size = opaque(SIZE);
  descend();
  printf("%d\n", counts_calls(cells, size));
  printf("%d\n", stays(cells, size));
  cells[SIZE - 1] = is("written");
  written_elsewhere(cells, size);
  cells[SIZE - 1] = is("number");
  by_number(cells, size);
  own_cells[99] = is("thread");
  of_thread(opaque(100));
}
