// SPDX-License-Identifier: GPL-3.0-or-later
// A handler that returns runs as often as in the plain build, and what it changes is seen.
// { dg-run pass counted 1000 } fast
// { dg-run pass counted 1003 }
// { dg-run pass growing 1000 } fast
// { dg-run pass growing 1025 }
// { dg-run pass one_stays 1000 -1 }
// { dg-run pass one_stays 1000 400 }
#include "../lib/kernels.h"

__attribute__((cold, noipa)) void complain(struct vector *v, long i, long growth) {
  printf("%ld is beyond %ld\n", i, v->size);
  print_digest();
  v->size += growth;
}

#ifdef NDEBUG
#define EXPECT(condition, ...)
#else
#define EXPECT(condition, ...) ((condition) ? (void)0 : complain(__VA_ARGS__))
#endif

KERNEL void counted(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    EXPECT(i < v->size, v, i, 0); // { dg-placement hoisted }
    v->data[i]++;
  }
}

KERNEL void growing(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    EXPECT(i < v->size, v, i, 10); // { dg-placement hoisted }
    v->data[i]++;
  }
}

// The first check cannot go, and its handler shrinks the bound of the second.
KERNEL void one_stays(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    EXPECT(v->data[i] >= 0, v, i, -2); // { dg-placement main|ahead }
    EXPECT(i < v->size, v, i, 0);      // { dg-placement main|ahead }
    v->data[i]++;
  }
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = vector_of(1000);
  if (is_case("counted"))
    counted(v, number(1));
  if (is_case("growing"))
    growing(v, number(1));
  if (is_case("one_stays")) {
    v->data[number(2)] = -1;
    one_stays(v, number(1));
  }
}
