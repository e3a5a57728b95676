// SPDX-License-Identifier: GPL-3.0-or-later
// Loops that are not a counted `for`: `while`, `do`, `!=`, pointers and early exits.
// { dg-run pass while_loop 1000 } fast
// { dg-run fault while_loop 1001 }
// { dg-run pass do_loop 1000 } fast
// { dg-run fault do_loop 1001 }
// { dg-run pass do_loop 0 }
// { dg-run pass until_equal 0 1000 } fast
// { dg-run fault until_equal 0 1001 }
// { dg-run fault until_equal 7 6 }
// { dg-run pass pairs_until_equal 1000 } fast
// { dg-run fault pairs_until_equal 501 }
// { dg-run pass pointers 1000 } fast
// { dg-run fault pointers 1001 }
// { dg-run pass search 1000 -1 } fast
// { dg-run fault search 1001 -1 }
// { dg-run pass search 5000 50 }
// { dg-run pass exit_in_the_middle 1000 } fast
// { dg-run fault exit_in_the_middle 1001 }
#include "../lib/kernels.h"

KERNEL void while_loop(struct vector *v, int left) {
  int i = 0;
  while (left > 0) {
    AT(v, i) += left; // { dg-placement hoisted }
    i++;
    left--;
  }
}

KERNEL void do_loop(struct vector *v, int n) {
  int i = 0;
  do
    AT(v, i)++; // { dg-placement hoisted }
  while (++i < n);
}

// Starting beyond the end, or stepping over it, these never stop of their own accord.
KERNEL void until_equal(struct vector *v, size_t first, size_t last) {
  for (size_t i = first; i != last; i++) {
    assert(i < (size_t)v->size); // { dg-placement hoisted }
    v->data[i]++;
  }
}

KERNEL void pairs_until_equal(struct vector *v, long last) {
  for (long i = 0; i != last; i += 2)
    AT(v, i + 1)++; // { dg-placement hoisted }
}

KERNEL void pointers(struct vector *v, int *end) {
  for (int *p = v->data; p != end; p++) {
    assert(p < v->data + v->size); // { dg-placement hoisted }
    ++*p;
  }
}

// A search that ends in time passes, however large its limit.
KERNEL long search(struct vector *v, long n, int wanted) {
  for (long i = 0; i < n; i++)
    if (AT(v, i) == wanted) // { dg-placement hoisted }
      return i;
  return -1;
}

KERNEL void exit_in_the_middle(struct vector *v, long n) {
  for (long i = 0;; i++) {
    v->data[0]++;
    if (i >= n)
      break;
    AT(v, i)++; // { dg-placement hoisted }
  }
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = vector_of(1000);
  if (is_case("while_loop"))
    while_loop(v, number(1));
  if (is_case("do_loop"))
    do_loop(v, number(1));
  if (is_case("until_equal"))
    until_equal(v, number(1), number(2));
  if (is_case("pairs_until_equal"))
    pairs_until_equal(v, number(1));
  if (is_case("pointers"))
    pointers(v, v->data + number(1));
  if (is_case("search"))
    show(search(v, number(1), number(2)));
  if (is_case("exit_in_the_middle"))
    exit_in_the_middle(v, number(1));
}
