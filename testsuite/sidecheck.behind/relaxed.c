// SPDX-License-Identifier: GPL-3.0-or-later
// Bounds, null and divisor checks go behind only in relaxed mode, and are reported all the same if
// the access that they guard crashes first.
// { dg-options "-O2" }
// { dg-options "-O3" }
// { dg-run pass }
// { dg-run fault null }
// { dg-run fault bounds }
// { dg-run fault wild }
// { dg-run fault divisor }
// { dg-run fault neighbours }
// { dg-run fault nested }
// { dg-run fault invariant }
// { dg-sidecheck "--mode=relaxed --disable=prove,hoist,ahead,assign" "helper=always" helper }
// { dg-sidecheck "--mode=relaxed --disable=prove,hoist,ahead,assign,minimize,speculate,paths" "helper=always" helper }
// { dg-sidecheck "--mode=relaxed --disable=prove,hoist,ahead" "helper=always" no-helper }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=always" no-helper }
#include "support/scenario.h"

struct array {
  long length;
  int *cells;
};

static inline int *at(const struct array *array, long index) {
  assert(array != NULL);                       // { dg-placement behind }
  assert(index >= 0 && index < array->length); // { dg-placement behind }
  return array->cells + index;
}

NOINLINE void sort(struct array *array, int count) {
  for (int i = 1; i < count; i++) {
    int held = *at(array, i), j = i;
    for (; j > 0 && *at(array, j - 1) > held; j--)
      *at(array, j) = *at(array, j - 1);
    *at(array, j) = held;
  }
}

NOINLINE int divide(struct array *array, long index, int divisor) {
  assert(divisor != 0); // { dg-placement behind }
  return *at(array, index) / divisor;
}

// Only the index and the length travel: the helper recomputes the neighbours.
NOINLINE int neighbours(const int *cells, unsigned long index, unsigned long length) {
  unsigned long left = index - 1, right = index + 1;
  int sum = cells[left] + cells[right];
  assert(left < length && right < length); // { dg-placement behind "sending 2 values" }
  return sum;
}

__attribute__((sidecheck("fenced"), noinline)) int fenced(int divisor) {
  assert(divisor != 0); // { dg-placement main }
  return 99 / divisor;
}

static NOINLINE int first(const struct array *array) {
  return *at(array, 0);
}

NOINLINE void nested(struct array *array) {
  if (first(array) == opaque(-1))
    puts("found");
}

// GCC would load the length before the loop, and so before the first job.
__attribute__((noipa)) void invariant(struct array *array, long count, long index) {
  for (long i = 0; i != count; i++, index += i) {
    if (array == NULL) // { dg-placement behind }
      __builtin_trap();
    if (index == array->length) // { dg-placement behind }
      __builtin_trap();
    array->cells[index]++;
  }
}

int main(int argc, char **argv) {
  start(argc, argv);
  static int cells[400];
  for (int i = 0; i < 400; i++)
    cells[i] = i * 7919 % 401;
  struct array array = {opaque(300), cells};
  sort(is("null") ? NULL : &array, opaque(300) + is("bounds"));
  printf("%d\n", divide(&array, is("wild") ? 1L << 40 : 200, !is("divisor")));
  printf("%d\n", neighbours(cells, opaque(298) + is("neighbours"), array.length));
  printf("%d\n", fenced(opaque(1)));
  invariant(is("invariant") ? NULL : &array, 10, 0);
  nested(is("nested") ? NULL : &array);
}
