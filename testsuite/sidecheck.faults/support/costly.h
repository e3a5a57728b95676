// SPDX-License-Identifier: GPL-3.0-or-later
/* A predicate that is worth sending to the helper, and work for it to overlap. */
#pragma once
static inline int is_sorted(const int *a, long n) {
  for (long i = 1; i < n; i++)
    if (a[i - 1] > a[i])
      return 0;
  return 1;
}
static inline unsigned long work(unsigned long x) {
  for (int k = 0; k < 20000; k++)
    x = (x ^ x >> 29) * 0x9e3779b97f4a7c15 + k;
  return x;
}
enum { N = 50000 };
static int table[N];
static inline void fill(int spoil) {
  for (int i = 0; i < N; i++)
    table[i] = i;
  if (spoil)
    table[N - 7] = -1;
}
