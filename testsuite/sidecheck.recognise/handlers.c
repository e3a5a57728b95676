// SPDX-License-Identifier: GPL-3.0-or-later
// A check is known by its shape: a branch to a path that ends in a handler.
// { dg-sidecheck "--handler=log_failure" }
// { dg-run pass asserts 1000 }
// { dg-run fault asserts 1001 }
// { dg-run pass traps 1000 }
// { dg-run fault traps 1001 }
// { dg-run pass prints_and_aborts 1000 }
// { dg-run fault prints_and_aborts 1001 }
// { dg-run pass exits 1000 }
// { dg-run fault exits 1001 }
// { dg-run pass never_returns 1000 }
// { dg-run fault never_returns 1001 }
// { dg-run pass named 1000 }
// { dg-run fault named 1001 }
// { dg-run pass no_checks 1001 }
#include "../lib/kernels.h"

KERNEL void asserts(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    assert(v->data != NULL && i < v->size); // { dg-placement hoisted }
    v->data[i]++;
  }
}

KERNEL void traps(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    if (i >= v->size) // { dg-placement hoisted }
      __builtin_trap();
    v->data[i]++;
  }
}

KERNEL void prints_and_aborts(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    if (i >= v->size) { // { dg-placement hoisted }
      fprintf(stderr, "index %d, size %ld\n", i, v->size);
      abort();
    }
    v->data[i]++;
  }
}

KERNEL void exits(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    if (i >= v->size) // { dg-placement hoisted }
      exit(3);
    v->data[i]++;
  }
}

KERNEL _Noreturn void die(int index) {
  exit(index % 100);
}

KERNEL void never_returns(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    if (i >= v->size) // { dg-placement hoisted }
      die(i + 1);
    v->data[i]++;
  }
}

// Nothing but the option tells these two apart.
KERNEL void log_failure(int index) {
  exit(index % 100);
}

KERNEL void log_progress(int index) {
  show(index);
}

KERNEL void named(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    if (i >= v->size) // { dg-placement hoisted }
      log_failure(i + 1);
    v->data[i]++;
  }
}

KERNEL void no_checks(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    if (i == 500) // { dg-placement none }
      log_progress(i);
    if (v->data[i] < 0) // { dg-placement none }
      __builtin_unreachable();
    if (i >= v->size) // { dg-placement none }
      exit(0);
  }
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = vector_of(1000);
  if (is_case("asserts"))
    asserts(v, number(1));
  if (is_case("traps"))
    traps(v, number(1));
  if (is_case("prints_and_aborts"))
    prints_and_aborts(v, number(1));
  if (is_case("exits"))
    exits(v, number(1));
  if (is_case("never_returns"))
    never_returns(v, number(1));
  if (is_case("named"))
    named(v, number(1));
  if (is_case("no_checks"))
    no_checks(v, number(1));
}
