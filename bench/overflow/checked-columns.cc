// SPDX-License-Identifier: GPL-3.0-or-later
// A query engine's column arithmetic: __builtin_*_overflow on each value, and an exception on
// overflow.
// on: -O3 -DCHECKED
// off: -O3
// target: 1.70
#include "../suite/suite.h"

#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <vector>

template <class T> T plus(T a, T b) {
#ifdef CHECKED
  T result;
  if (__builtin_add_overflow(a, b, &result))
    throw std::overflow_error("overflow in +");
  return result;
#else
  return a + b;
#endif
}

template <class T> T times(T a, T b) {
#ifdef CHECKED
  T result;
  if (__builtin_mul_overflow(a, b, &result))
    throw std::overflow_error("overflow in *");
  return result;
#else
  return a * b;
#endif
}

template <class T>
__attribute__((noinline)) void project(std::vector<T> &out, const std::vector<T> &a,
                                       const std::vector<T> &b) {
  for (size_t i = 0; i < out.size(); i++)
    out[i] = plus<T>(times<T>(a[i], 3), b[i]);
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 4000, 80000, 400000);
  std::vector<int32_t> a(2048), b(2048), c(2048);
  unsigned seed = 1, sum = 0;
  for (size_t i = 0; i < a.size(); i++)
    a[i] = (seed = seed * 1664525 + 1013904223) >> 12, b[i] = i;
  try {
    for (int pass = 0; pass < run.passes; pass++) {
      // Fault: row 1000 overflows.
      if (pass == run.faulty_pass)
        b[1000] = INT32_MAX, a[999]++, a[1001]++;
      project(c, a, b);
      sum = sum * 31 + c[pass % 2048];
    }
  } catch (const std::overflow_error &error) {
    std::fprintf(stderr, "%s; rows 999 and 1001 hold %d and %d\n", error.what(), c[999], c[1001]);
  }
  std::printf("%08x\n", sum);
}
