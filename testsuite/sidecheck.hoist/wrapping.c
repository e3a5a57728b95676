// SPDX-License-Identifier: GPL-3.0-or-later
// Integers wrap and narrow. A guard holds only where its arithmetic is the program's, and it does
// not overflow itself.
// { dg-options "-O2" }
// { dg-options "-O2 -fwrapv" }
// { dg-run pass narrowed_size 1000 } fast
// { dg-run fault narrowed_size 1001 }
// { dg-run pass narrowed_size 0x100000005 }
// { dg-run pass byte_counter 10 250 }
// { dg-run fault byte_counter 10 256 }
// { dg-run pass up_to_the_maximum 0xfffffff0 0xfffffffe }
// { dg-run fault up_to_the_maximum 0xfffffff0 0xffffffff }
// { dg-run pass stepping_over 0xfffffff0 0xfffffffc }
// { dg-run fault stepping_over 0xfffffff0 0xfffffffd }
// { dg-run pass offset 0 1000 } fast
// { dg-run fault offset -1 10 }
// { dg-run fault offset 1 -1 }
// { dg-run pass narrowed_index 32768 }
// { dg-run fault narrowed_index 32769 }
// { dg-run pass product 500 2 } fast
// { dg-run fault product 5 0x4000000000000000 }
// { dg-run pass extremes 0x7ffffffffffffff0 0x7fffffffffffffff 0x7fffffffffffffff }
// { dg-run fault extremes 0x7ffffffffffffff0 0x7fffffffffffffff 0x7ffffffffffffffe }
// { dg-run fault extremes -0x8000000000000000 0x7fffffffffffffff -0x7ffffffffffffff0 }
#include "../lib/kernels.h"

KERNEL void narrowed_size(struct vector *v, size_t size) {
  for (int i = 0; i < (int)size; i++) {
    assert((size_t)i < (size_t)v->size); // { dg-placement hoisted }
    v->data[i]++;
  }
}

KERNEL void byte_counter(struct vector *v, unsigned char first, int end) {
  for (unsigned char i = first; i < end; i++) {
    assert(i >= first); // { dg-placement hoisted }
    v->data[i]++;
  }
}

KERNEL void up_to_the_maximum(struct vector *v, unsigned first, unsigned last) {
  for (unsigned i = first; i <= last; i++) {
    assert(i >= first); // { dg-placement hoisted }
    v->data[i - first]++;
  }
}

KERNEL void stepping_over(struct vector *v, unsigned first, unsigned end) {
  for (unsigned i = first; i < end; i += 4) {
    assert(i >= first); // { dg-placement hoisted }
    v->data[i - first]++;
  }
}

KERNEL void offset(struct vector *v, size_t first, size_t count) {
  for (size_t i = 0; i < count; i++) {
    assert(first + i < (size_t)v->size); // { dg-placement hoisted }
    v->data[first + i]++;
  }
}

KERNEL void narrowed_index(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    assert((short)i >= 0); // { dg-placement hoisted }
    v->data[i & 511]++;
  }
}

// Four times the stride may be zero, though the values before it are out of range.
KERNEL void product(struct vector *v, size_t n, size_t stride) {
  for (size_t i = 0; i < n; i++) {
    assert(i * stride < (size_t)v->size); // { dg-placement hoisted }
    v->data[i * stride]++;
  }
}

KERNEL void extremes(struct vector *v, long first, long end, long limit) {
  for (long i = first; i < end; i++) {
    assert(i < limit); // { dg-placement hoisted }
    v->data[i & 511]++;
  }
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = vector_of(1000);
  if (is_case("narrowed_size"))
    narrowed_size(v, number(1));
  if (is_case("byte_counter"))
    byte_counter(v, number(1), number(2));
  if (is_case("up_to_the_maximum"))
    up_to_the_maximum(v, number(1), number(2));
  if (is_case("stepping_over"))
    stepping_over(v, number(1), number(2));
  if (is_case("offset"))
    offset(v, number(1), number(2));
  if (is_case("narrowed_index"))
    narrowed_index(v, number(1));
  if (is_case("product"))
    product(v, number(1), number(2));
  if (is_case("extremes"))
    extremes(v, number(1), number(2), number(3));
}
