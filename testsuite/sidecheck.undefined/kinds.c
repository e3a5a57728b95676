// SPDX-License-Identifier: GPL-3.0-or-later
// Each of UBSan's kinds for C, in its recovering, aborting and trapping form. A branch to a trap
// does not say which sanitizer wrote it.
// { dg-options "-O2 -fsanitize=undefined,float-cast-overflow,bounds-strict" }
// { dg-options "-O1 -g -fsanitize=undefined,float-cast-overflow,bounds-strict -fno-sanitize-recover=all" }
// { dg-options "-O3 -flto -fsanitize=undefined,float-cast-overflow,bounds-strict -fsanitize-undefined-trap-on-error" }
// { dg-run pass difference -2147483549 } fast
// { dg-run fault difference -2147483550 }
// { dg-run pass product 21691754 } fast
// { dg-run fault product 21691755 }
// { dg-run pass negation -2147483647 } fast
// { dg-run fault negation -2147483648 }
// { dg-run pass absolute -2147483647 } fast
// { dg-run fault absolute -2147483648 }
// { dg-run pass quotient -2147483647 -1 } fast
// { dg-run fault quotient -2147483648 -1 }
// { dg-run pass shift_count 0 32 }
// { dg-run fault shift_count 0 33 }
// { dg-run fault shift_count -1 8 }
// { dg-run pass shifted_data 0x7ffffff } fast
// { dg-run fault shifted_data 0x8000000 }
// { dg-run fault shifted_data -1 }
// { dg-run pass pointer_sum 4096 } fast
// { dg-run fault pointer_sum -99 }
// { dg-run pass object_size 100 } fast
// { dg-run fault object_size 101 }
// { dg-run pass alignment 4 8 } fast
// { dg-run fault alignment 2 8 }
// { dg-run fault alignment 4 6 }
// { dg-run pass booleans 1 } fast
// { dg-run fault booleans 2 }
// { dg-run pass argument 1 } fast
// { dg-run fault argument 0 }
// { dg-run pass result 1 } fast
// { dg-run fault result 0 }
// { dg-run pass array_bound 100 } fast
// { dg-run fault array_bound 99 }
// { dg-run pass float_cast 2147483647 } fast
// { dg-run fault float_cast 2147483648 }
// { dg-run pass last_member 100 } fast
// { dg-run fault last_member 101 }
// { dg-run pass trailing_zeros 1 } fast
// { dg-run fault trailing_zeros 0 }
// { dg-run pass unreachable 100 } fast
// { dg-run fault unreachable 99 }
#include "../lib/kernels.h"

KERNEL void difference(int *to, int n, int from) {
  for (int i = 0; i < n; i++)
    to[i] = from - i; // { dg-kind overflow hoisted }
}

KERNEL void product(int *to, int n, int by) {
  for (int i = 0; i < n; i++)
    to[i] = i * by; // { dg-kind overflow hoisted }
}

KERNEL void negation(int *to, int n, int first) {
  for (int i = 0; i < n; i++, first++)
    to[i] = -first; // { dg-kind overflow hoisted }
}

KERNEL void absolute(int *to, int n, int first) {
  for (int i = 0; i < n; i++, first++)
    to[i] = abs(first); // { dg-kind overflow hoisted }
}

KERNEL void quotient(int *to, int n, int first, int by) {
  for (int i = 0; i < n; i++, first++)
    to[i] = first / by; // { dg-kind divisor|trap hoisted }
}

KERNEL void shift_count(unsigned *to, int first, int end) {
  for (int i = first; i < end; i++)
    to[i] >>= i; // { dg-kind shift|trap hoisted }
}

KERNEL void shifted_data(int *restrict to, const int *from, int n) {
  for (int i = 0; i < n; i++)
    to[i] = from[i] << 4; // { dg-kind shift|trap hoisted }
}

KERNEL void pointer_sum(char **to, int n, char *base) {
  for (int i = 0; i < n; i++)
    to[i] = base + i; // { dg-kind pointer-overflow hoisted }
}

KERNEL __attribute__((alloc_size(1))) void *allocate(long bytes) {
  return ints(bytes / 4);
}

KERNEL void object_size(int n) {
  int *cells = allocate(400);
  for (int i = 0; i < n; i++)
    cells[i] = i; // { dg-kind object-size hoisted }
}

KERNEL void alignment(char *bytes, int n) {
  for (int i = 0; i < n; i++)
    *(int *)(bytes + 8L * i) = i; // { dg-kind null hoisted }
}

KERNEL void stride_alignment(char *bytes, long stride, int n) {
  for (int i = 0; i < n; i++)
    *(int *)(bytes + stride * i) = i; // { dg-kind null hoisted }
}

KERNEL void booleans(unsigned *restrict to, const _Bool *flags, int n) {
  for (int i = 0; i < n; i++)
    to[i] += flags[i]; // { dg-kind invalid-value|trap hoisted }
}

KERNEL __attribute__((nonnull, const)) int ignore(const int *pointer) {
  return 1;
}

KERNEL void argument(int *to, int n, const int *pointer) {
  for (int i = 0; i < n; i++)
    to[i] = ignore(pointer); // { dg-kind nonnull|trap hoisted }
}

static inline __attribute__((returns_nonnull)) int *same(int *pointer) {
  return pointer; // { dg-kind nonnull|trap hoisted }
}

KERNEL void result(int **to, int n, int *pointer) {
  for (int i = 0; i < n; i++)
    to[i] = same(pointer);
}

KERNEL void array_bound(unsigned long *to, int n, int length) {
  for (int i = 0; i < n; i++) {
    char(*row)[length - i]; // { dg-kind vla-bound|trap hoisted }
    to[i] = sizeof *row;
  }
}

KERNEL void float_cast(int *to, int n, double value) {
  for (int i = 0; i < n; i++)
    to[i] ^= (int)value; // { dg-kind float-cast|trap hoisted }
}

struct record {
  int length, cells[100];
};

KERNEL void last_member(struct record *record, int n) {
  for (int i = 0; i < n; i++)
    record->cells[i] = i; // { dg-kind bounds hoisted }
}

KERNEL void trailing_zeros(int *to, unsigned n, unsigned first) {
  for (unsigned i = 0; i < n; i++)
    to[i] = __builtin_ctz(first + i) * (first + i); // { dg-kind builtin|trap hoisted }
}

KERNEL void unreachable(int *to, int n, int size) {
  for (int i = 0; i < n; i++) {
    if (i >= size) // { dg-kind unreachable|trap hoisted }
      __builtin_unreachable();
    to[i] = i;
  }
}

UNSANITIZED int main(int argc, char **argv) {
  start(argv);
  int *cells = (int *)memset(allocate(8000), 0, 8000), *data = cells + 1000;
  long first = number(1);
  if (is_case("difference"))
    difference(cells, 100, first);
  if (is_case("product"))
    product(cells, 100, first);
  if (is_case("negation"))
    negation(cells, 100, first);
  if (is_case("absolute"))
    absolute(cells, 100, first);
  if (is_case("quotient"))
    quotient(cells, 100, first, number(2));
  if (is_case("shift_count"))
    shift_count((unsigned *)cells, first, number(2));
  if (is_case("shifted_data"))
    data[500] = first, shifted_data(cells, data, 1000);
  if (is_case("pointer_sum"))
    pointer_sum((char **)cells, 100, (char *)first);
  if (is_case("object_size"))
    object_size(first);
  if (is_case("alignment"))
    alignment((char *)cells + first, 100), stride_alignment((char *)cells, number(2), 100);
  if (is_case("booleans"))
    ((char *)data)[500] = first, booleans((unsigned *)cells, (_Bool *)data, 1000);
  if (is_case("argument"))
    argument(cells, 100, first ? data : NULL);
  if (is_case("result"))
    result((int **)cells, 100, (int *)(first * 4096));
  if (is_case("array_bound"))
    array_bound((unsigned long *)cells, 100, first);
  if (is_case("float_cast"))
    float_cast(cells, 100, first);
  if (is_case("last_member"))
    last_member((struct record *)cells, first);
  if (is_case("trailing_zeros"))
    trailing_zeros(cells, 100, first);
  if (is_case("unreachable"))
    unreachable(cells, 100, first);
}
