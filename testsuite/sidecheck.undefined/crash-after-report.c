// SPDX-License-Identifier: GPL-3.0-or-later
// A recovering sanitizer reports, and then the operation itself ends the program. It must still do
// so when its result serves only a check that has gone.
// { dg-options "-O2 -fsanitize=undefined" }
// { dg-options "-O3 -fsanitize=null,integer-divide-by-zero" }
// { dg-run pass quotient 3 }
// { dg-run fault quotient 0 }
// { dg-run pass modulus 3 }
// { dg-run fault modulus 0 }
// { dg-run pass pointed_to 1 }
// { dg-run fault pointed_to 0 }
#include "../lib/kernels.h"

KERNEL void quotient(const int *divisors, int n, unsigned size) {
  for (int i = 0; i < n; i++) {
    unsigned part = 1000U / (unsigned)divisors[i];
    assert((part & 7) < size); // { dg-placement hoisted }
  }
}

KERNEL void modulus(const int *divisors, int n, unsigned size) {
  for (int i = 0; i < n; i++) {
    long rest = 1000L % divisors[i];
    assert((rest & 7) < size); // { dg-placement hoisted }
  }
}

KERNEL void pointed_to(int *const *cells, int n, unsigned size) {
  for (int i = 0; i < n; i++) {
    unsigned cell = *cells[i];
    assert((cell & 7) < size); // { dg-placement hoisted }
  }
}

int main(int argc, char **argv) {
  start(argv);
  int *data = ints(100), *cells[100];
  for (int i = 0; i < 100; i++) {
    data[i] = i == 50 ? number(1) : 5;
    cells[i] = data[i] ? &data[i] : 0;
  }
  if (is_case("quotient"))
    quotient(data, 100, 8);
  if (is_case("modulus"))
    modulus(data, 100, 8);
  if (is_case("pointed_to"))
    pointed_to(cells, 100, 8);
}
