// SPDX-License-Identifier: GPL-3.0-or-later
// Checks whose handlers are unknown and return. What the failing arm says gives them away.
// { dg-options "-O3" }
// { dg-options "-O2 -g -flto -fvect-cost-model=dynamic" }
// { dg-run pass names_file 100 } fast
// { dg-run fault names_file 98 }
// { dg-run pass names_condition 100 } fast
// { dg-run fault names_condition 0 }
// { dg-run pass leaves_message 100 } fast
// { dg-run fault leaves_message 99 }
// { dg-run pass by_flag 100 } fast
// { dg-run fault by_flag 50 }
// { dg-run pass by_code 100 } fast
// { dg-run fault by_code 50 }
// { dg-run pass handler_repairs 100 } fast
// { dg-run fault handler_repairs 10 }
// { dg-run pass progress 100 }
#include "../lib/kernels.h"

static int complaints;
static struct vector *grown;

KERNEL void note(const char *text, int line) {
  complaints++;
  printf("%s, %d\n", strrchr(text, '/') ? strrchr(text, '/') : text, line);
  if (grown)
    grown->size += 40;
}

KERNEL void names_file(struct vector *v, int n) {
  for (int i = 0; i < n; i++) { // { dg-vectorized }
    if (i >= v->size)           // { dg-kind assert hoisted }
      note(__FILE__, __LINE__);
    v->data[i] += i;
  }
}

KERNEL void names_condition(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    if (i >= v->size) // { dg-kind assert hoisted }
      note("i < size", 0);
    v->data[i] += i;
  }
}

const char *last_error = "none";

KERNEL int leaves_message(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    if (i >= v->size) { // { dg-kind assert hoisted }
      last_error = "input truncated";
      return 1;
    }
    v->data[i] += i;
  }
  return 0;
}

static inline int holds(const struct vector *v, int i, int *cell) {
  if (i >= v->size) // { dg-kind assert hoisted }
    return 0;
  *cell = v->data[i];
  return 1;
}

KERNEL int by_flag(const struct vector *v, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) {
    int cell = 0;
    if (!holds(v, i, &cell))
      note("read failed", 0);
    total += cell;
  }
  return total;
}

static inline int put(struct vector *v, int i) {
  if (i < 0) // { dg-kind assert hoisted }
    return -1;
  if (i >= v->size) // { dg-kind assert hoisted }
    return -2;
  v->data[i] = i;
  return 0;
}

KERNEL void by_code(struct vector *v, int first, int end) {
  for (int i = first; i < end; i++) {
    int code = put(v, i);
    if (code != 0)
      note("write failed", code);
  }
}

// A branch that is meant to be taken is no check.
KERNEL void progress(int *to, int n, int checkpoint) {
  for (int i = 0; i < n; i++) {
    if (i == checkpoint) // { dg-placement none }
      note(__FILE__, __LINE__);
    to[i] = i;
  }
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = vector_of(100);
  v->size = number(1);
  if (is_case("handler_repairs"))
    grown = v;
  if (is_case("names_file") || is_case("handler_repairs"))
    names_file(v, 100);
  if (is_case("names_condition"))
    names_condition(v, 100);
  if (is_case("leaves_message"))
    complaints = leaves_message(v, 100), puts(last_error);
  if (is_case("by_flag"))
    show(by_flag(v, 100));
  if (is_case("by_code"))
    by_code(v, 0, 100);
  if (is_case("progress"))
    progress(v->data, 100, 50), complaints = 0;
  return complaints != 0;
}
