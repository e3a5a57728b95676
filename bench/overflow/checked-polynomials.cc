// SPDX-License-Identifier: GPL-3.0-or-later
// Multiplies polynomials whose coefficients are a class of safe integers, which traps on overflow.
// The inner loop rewrites the sums that it checks.
// on: -O3 -DCHECKED
// off: -O3
// target: 1.70
#include "../suite/suite.h"

#include <vector>

struct SafeInt {
  int value = 0;

#ifdef CHECKED
  SafeInt operator*(SafeInt other) const {
    if (__builtin_mul_overflow(value, other.value, &other.value))
      __builtin_trap();
    return other;
  }
  void operator+=(SafeInt other) {
    if (__builtin_add_overflow(value, other.value, &value))
      __builtin_trap();
  }
#else
  SafeInt operator*(SafeInt other) const {
    return {value * other.value};
  }
  void operator+=(SafeInt other) {
    value += other.value;
  }
#endif
};

using Polynomial = std::vector<SafeInt>;

[[gnu::noinline]] Polynomial multiply(const Polynomial &a, const Polynomial &b) {
  Polynomial product(a.size() + b.size() - 1);
  for (size_t i = 0; i < a.size(); i++)
    for (size_t j = 0; j < b.size(); j++)
      product[i + j] += a[i] * b[j];
  return product;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 8, 800, 4000);
  Polynomial a(200), b(600);
  unsigned seed = 1, sum = 0;
  for (Polynomial *factor : {&a, &b})
    for (SafeInt &coefficient : *factor)
      coefficient.value = int(next_random(&seed) % 2001) - 1000;
  for (int pass = 0; pass < run.passes; pass++) {
    if (pass == run.faulty_pass)
      a[150].value = b[300].value = 1 << 16; // Fault: one product overflows.
    sum = sum * 31 + multiply(a, b)[pass % b.size()].value;
  }
  printf("%08x\n", sum);
}
