// SPDX-License-Identifier: GPL-3.0-or-later
// Variables that move by no regular step, bounded by induction.
// { dg-run pass search 0 1000 }
// { dg-run fault search 0 1001 }
// { dg-run fault search -1 1000 }
// { dg-run pass search_closed 0 999 } fast
// { dg-run fault search_closed 0 1000 }
// { dg-run fault search_closed -1 999 }
// { dg-run pass search_unsigned 0 1000 } fast
// { dg-run fault search_unsigned 0 1001 }
// { dg-run pass ring 990 1000 } fast
// { dg-run fault ring 1000 1000 }
// { dg-run fault ring 990 1001 }
// { dg-run fault ring -1 1000 }
// { dg-run pass ring_by_remainder 990 1000 } fast
// { dg-run fault ring_by_remainder 990 1001 }
// { dg-run fault ring_by_remainder 1000 1000 }
// { dg-run pass ring_of_own_size 990 } fast
// { dg-run fault ring_of_own_size 1000 }
// { dg-run pass climb 999 }
// { dg-run fault climb 1000 }
// { dg-run pass doubling 10 }
// { dg-run fault doubling 11 }
// { dg-run pass overshooting 0 900 }
// { dg-run fault overshooting 0 1000 }
#include "../lib/kernels.h"

KERNEL long search(const struct vector *v, int first, int end) {
  long sum = 0;
  for (int key = -1; key <= 1001; key++) {
    int low = first, high = end;
    while (low < high) {
      int middle = low + (high - low) / 2;
      if (AT(v, middle) < key) // { dg-placement hoisted }
        low = middle + 1;
      else
        high = middle;
    }
    sum += low;
  }
  return sum;
}

KERNEL long search_closed(const struct vector *v, long first, long last) {
  long sum = 0;
  for (int key = -1; key <= 1001; key++)
    for (long low = first, high = last; low <= high; sum++) {
      long middle = (low + high) >> 1;
      if (AT(v, middle) == key) // { dg-placement hoisted }
        break;
      if (v->data[middle] < key)
        low = middle + 1;
      else
        high = middle - 1;
    }
  return sum;
}

KERNEL long search_unsigned(const int *data, size_t size, size_t first, size_t end) {
  long sum = 0;
  for (int key = -1; key <= 1001; key++)
    for (size_t low = first, high = end; low < high; sum++) {
      size_t middle = low + (high - low) / 2;
      assert(middle < size); // { dg-placement hoisted }
      if (data[middle] < key)
        low = middle + 1;
      else
        high = middle;
    }
  return sum;
}

KERNEL void ring(struct vector *v, long head, long capacity) {
  for (int i = 0; i < 5000; i++) {
    AT(v, head) += i; // { dg-placement hoisted }
    if (++head >= capacity)
      head = 0;
  }
}

KERNEL void ring_by_remainder(struct vector *v, long head, long capacity) {
  for (int i = 0; i < 5000; i++) {
    AT(v, head) += i; // { dg-placement hoisted }
    head = (head + 1) % capacity;
  }
}

KERNEL void ring_of_own_size(struct vector *v, long head) {
  for (int i = 0; i < 5000; i++) {
    AT(v, head) += i; // { dg-placement hoisted }
    if (++head == v->size)
      head = 0;
  }
}

KERNEL void climb(struct vector *v, long node) {
  for (; node > 0; node = (node - 1) / 2)
    AT(v, node)++; // { dg-placement proved|hoisted }
}

KERNEL void doubling(struct vector *v, int times) {
  for (long node = 1; times > 0; times--, node *= 2) {
    assert(node < v->size); // { dg-placement main }
    v->data[node]++;
  }
}

// The upper end may rise.
KERNEL void overshooting(struct vector *v, long low, long high) {
  for (int tries = 0; low < high && tries < 12; tries++) {
    long middle = low + (high - low) / 2;
    assert(middle < v->size); // { dg-placement main }
    if (middle + 1 < high)
      low = middle + 1;
    else
      high = middle + 3;
  }
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = vector_of(1000);
  for (int i = -1; i <= 1000; i++)
    v->data[i] = i;
  if (is_case("search"))
    show(search(v, number(1), number(2)));
  if (is_case("search_closed"))
    show(search_closed(v, number(1), number(2)));
  if (is_case("search_unsigned"))
    show(search_unsigned(v->data, v->size, number(1), number(2)));
  if (is_case("ring"))
    ring(v, number(1), number(2));
  if (is_case("ring_by_remainder"))
    ring_by_remainder(v, number(1), number(2));
  if (is_case("ring_of_own_size"))
    ring_of_own_size(v, number(1));
  if (is_case("climb"))
    climb(v, number(1));
  if (is_case("doubling"))
    doubling(v, number(1));
  if (is_case("overshooting"))
    overshooting(v, number(1), number(2));
}
