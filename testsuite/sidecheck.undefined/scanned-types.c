// SPDX-License-Identifier: GPL-3.0-or-later
// Scans over data of each width and sign. All data are zero but for two neighbours.
// { dg-options "-O2 -fsanitize=signed-integer-overflow" }
// { dg-options "-O3 -g -flto -fsanitize=signed-integer-overflow -fno-sanitize-recover=all" }
// { dg-run pass bytes 30 -30 } fast
// { dg-run pass bytes 127 0 }
// { dg-run fault bytes -128 0 }
// { dg-run pass halves 1000 -1000 } fast
// { dg-run fault halves -32768 0 }
// { dg-run pass unsigned_halves 30000 0 } fast
// { dg-run pass unsigned_halves 46340 0 }
// { dg-run fault unsigned_halves 46341 0 }
// { dg-run pass cubes 100000 -100000 } fast
// { dg-run pass cubes -2097152 0 }
// { dg-run fault cubes 2097152 0 }
// { dg-run fault cubes -9223372036854775808 0 }
// { dg-run pass unsigned_sum 1000 1000 } fast
// { dg-run pass unsigned_sum -2 1 }
// { dg-run fault unsigned_sum -1 1 }
// { dg-run pass wider_sum 2147483647 -2147483648 0 } fast
// { dg-run pass wider_sum 5 -5 0x7ffffffffffffffa }
// { dg-run fault wider_sum 6 -6 0x7ffffffffffffffa }
// { dg-run pass to_unsigned 1000 0 } fast
// { dg-run fault to_unsigned -1 0 }
// { dg-run pass fields 1000 -1000 } fast
// { dg-run fault fields 1 -2147483647 }
// { dg-run pass chosen 1000 1000 } fast
// { dg-run fault chosen 2147483647 1 }
// { dg-run pass swapped 0x7f000000 0 }
// { dg-run fault swapped 0x7f 0 }
#include "../lib/kernels.h"

enum { length = 3000, middle = 1700 };

KERNEL int bytes(const signed char *data, long n) {
  int bits = 0;
  for (long i = 0; i < n; i++)
    bits ^= data[i] * 0x1000001; // { dg-kind overflow hoisted }
  return bits;
}

KERNEL int halves(const short *data, long n) {
  int bits = 0;
  for (long i = 0; i < n; i++)
    bits ^= data[i] * data[i] * 2; // { dg-kind overflow proved|hoisted }
  return bits;
}

KERNEL int unsigned_halves(const unsigned short *data, long n) {
  int bits = 0;
  for (long i = 0; i < n; i++)
    bits ^= data[i] * data[i]; // { dg-kind overflow hoisted }
  return bits;
}

KERNEL long cubes(const long *data, long n) {
  long bits = 0;
  for (long i = 0; i < n; i++) {
    long square = data[i] * data[i]; // { dg-kind overflow hoisted }
    bits ^= square * data[i];        // { dg-kind overflow hoisted }
  }
  return bits;
}

KERNEL unsigned long unsigned_sum(const unsigned long *data, long n) {
  unsigned long total = 0;
  for (long i = 0; i < n; i++)
    if (__builtin_add_overflow(total, data[i], &total)) // { dg-kind overflow hoisted }
      abort();
  return total;
}

KERNEL long wider_sum(const int *data, long n, long total) {
  for (long i = 0; i < n; i++)
    if (__builtin_add_overflow(total, data[i], &total)) // { dg-kind overflow hoisted }
      abort();
  return total;
}

KERNEL unsigned to_unsigned(const int *data, long n) {
  unsigned bits = 0, product;
  for (long i = 0; i < n; i++) {
    if (__builtin_mul_overflow(data[i], 3, &product)) // { dg-kind overflow hoisted }
      abort();
    bits ^= product;
  }
  return bits;
}

struct interval {
  int low, high;
};

KERNEL int fields(const struct interval *data, long n) {
  int bits = 0;
  for (long i = 0; i < n; i++)
    bits ^= data[i].low - data[i].high; // { dg-kind overflow hoisted }
  return bits;
}

// The quotient is positive wherever the loop computes it, but not where the guard does.
KERNEL int chosen(int *restrict copy, const int *data, long n, int fixed) {
  int total = -2;
  for (long i = 0; i < n; i++) {
    int term = copy[i] = data[i];
    total -= fixed > 0 ? fixed / 3 : term; // { dg-kind overflow hoisted }
  }
  return total;
}

struct __attribute__((scalar_storage_order("big-endian"))) big_endian {
  int cells[length];
};

KERNEL int swapped(const struct big_endian *data, long n) {
  int bits = 0;
  for (long i = 0; i < n; i++)
    bits ^= data->cells[i] * 3; // { dg-kind overflow main }
  return bits;
}

#define DATA(type)                                                                                 \
  ({                                                                                               \
    type *data = calloc(length, sizeof(type));                                                     \
    data[middle] = (type)number(1), data[middle + 1] = (type)number(2);                            \
    data;                                                                                          \
  })

UNSANITIZED int main(int argc, char **argv) {
  start(argv);
  if (is_case("bytes"))
    show(bytes(DATA(signed char), length));
  if (is_case("halves"))
    show(halves(DATA(short), length));
  if (is_case("unsigned_halves"))
    show(unsigned_halves(DATA(unsigned short), length));
  if (is_case("cubes"))
    show(cubes(DATA(long), length));
  if (is_case("unsigned_sum"))
    show((long)unsigned_sum(DATA(unsigned long), length));
  if (is_case("wider_sum"))
    show(wider_sum(DATA(int), length, number(3)));
  if (is_case("to_unsigned"))
    show(to_unsigned(DATA(int), length));
  if (is_case("fields"))
    show(fields((void *)DATA(int), length / 2));
  if (is_case("chosen"))
    show(chosen(ints(length), DATA(int), length, -3000));
  if (is_case("swapped"))
    show(swapped((void *)DATA(int), length));
}
