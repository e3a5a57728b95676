// SPDX-License-Identifier: GPL-3.0-or-later
// UBSan's kinds for C++, and alignment where it is tested without null.
// { dg-options "-O2 -fsanitize=vptr,enum,alignment,return" }
// { dg-options "-O2 -g -fPIC -fsanitize=vptr,enum,alignment,return -fno-sanitize-recover=all" }
// { dg-run pass dynamic_type 20 } fast
// { dg-run fault dynamic_type 0 }
// { dg-run fault dynamic_type 19 }
// { dg-run pass changing_type 100 }
// { dg-run fault changing_type 50 }
// { dg-run pass enumerators 3 } fast
// { dg-run fault enumerators 4 }
// { dg-run fault enumerators -1 }
// { dg-run pass misaligned 4 } fast
// { dg-run fault misaligned 2 }
// { dg-run pass missing_return 100 } fast
// { dg-run fault missing_return 99 }
#include "../lib/kernels.h"

#include <new>

struct Shape {
  virtual int corners() const { return 0; }
  int size = 3;
};

struct Stranger {
  virtual int age() const { return 0; }
  int size = 4;
};

KERNEL void dynamic_type(int *to, int n, const Shape *shape) {
  for (int i = 0; i < n; i++)
    to[i] += shape->size; // { dg-kind vptr hoisted }
}

KERNEL void changing_type(int *to, int n, Shape *shape, int when) {
  for (int i = 0; i < n; i++) {
    if (i == when)
      new (shape) Stranger;
    to[i] += shape->size; // { dg-kind vptr main }
  }
}

enum Suit { clubs, diamonds, hearts, spades };

KERNEL void enumerators(int *__restrict to, const Suit *suits, int n) {
  for (int i = 0; i < n; i++)
    to[i] += suits[i]; // { dg-kind invalid-value hoisted }
}

KERNEL void misaligned(int *to, int n) {
  for (int i = 0; i < n; i++)
    to[i] = i; // { dg-kind alignment hoisted }
}

#pragma GCC diagnostic ignored "-Wreturn-type"
static inline int below(int i, int size) {
  if (i < size) // { dg-kind unreachable hoisted }
    return i;
}

KERNEL void missing_return(int *to, int n, int size) {
  for (int i = 0; i < n; i++)
    to[i] = below(i, size);
}

UNSANITIZED int main(int, char **argv) {
  start(argv);
  int *cells = ints(1000), *data = ints_below(1000, 4);
  long first = number(1);
  Shape shape;
  Stranger stranger;
  // The first call teaches libubsan the type.
  for (int call = 0; call < 20 && is_case("dynamic_type"); call++)
    dynamic_type(cells, 100, call == first ? reinterpret_cast<Shape *>(&stranger) : &shape);
  for (int call = 0; call < 2 && is_case("changing_type"); call++)
    changing_type(cells, 100, &shape, call == 0 ? 100 : first);
  if (is_case("enumerators"))
    data[500] = first, enumerators(cells, reinterpret_cast<Suit *>(data), 1000);
  if (is_case("misaligned"))
    misaligned(reinterpret_cast<int *>(reinterpret_cast<char *>(cells) + first), 100);
  if (is_case("missing_return"))
    missing_return(cells, 100, first);
}
