// SPDX-License-Identifier: GPL-3.0-or-later
// A sanitizer's check is still an internal call when `behind` is placed.
// { dg-options "-O2 -fsanitize=bounds,null,integer-divide-by-zero -fsanitize-undefined-trap-on-error -lm" }
// { dg-options "-O2 -fsanitize=bounds,null,integer-divide-by-zero -fno-sanitize-recover=all -lm" }
// { dg-run pass }
// { dg-run fault "first later" }
// { dg-run fault later }
// { dg-run fault "first nested" }
// { dg-run fault nested }
// { dg-run fault "first callee" }
// { dg-run fault callee }
// { dg-run fault fenced }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=always" helper }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign --mode=relaxed" "helper=always" helper }
#include "support/scenario.h"

int cells[64];

static inline int sum_to(int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += cells[i * i % 71]; // { dg-placement behind }
  return sum;
}

static NOINLINE int cell(int index) {
  return cells[index];
}

NOINLINE int run(double x, int count, int later, int callee) {
  assert(COSTLY(x));          // { dg-placement behind }
  assert(sum_to(count) == 0); // { dg-placement behind }
  int value = cells[later];   // { dg-placement main }
  return value + cell(callee);
}

// A function that holds a fence has no summary to go by.
NOINLINE int after_a_fence(double x, int index) {
  puts("a fence");
  assert(COSTLY(x));   // { dg-placement behind }
  return cells[index]; // { dg-placement main }
}

// In relaxed mode, two jobs from one block.
NOINLINE void swap(int first, int second) {
  int held = cells[first];
  cells[first] = cells[second];
  cells[second] = held;
}

static __attribute__((noipa)) int has(const char *fault) {
  return strstr(scenario, fault) != NULL;
}

int main(int argc, char **argv) {
  start(argc, argv);
  swap(opaque(1), opaque(2));
  printf("%d\n", after_a_fence(input(has("fenced")), 64 * has("fenced")));
  printf("%d\n",
         run(input(has("first")), has("nested") ? 9 : 8, 64 * has("later"), 64 * has("callee")));
}
