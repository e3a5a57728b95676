// SPDX-License-Identifier: GPL-3.0-or-later
// The function has five tests, and seven once its loop is copied. They must stay inline.
// { dg-options "-O2 -fsanitize=address --param=asan-instrumentation-with-call-threshold=6" }
// { dg-scan-dump sanopt "__asan_report_load8" }
// { dg-scan-dump-not sanopt "__asan_load8" }

long gather(const long *first, const long *second, const long *third, const long *table, long n) {
  long total = 0;
  for (long i = 0; i < n; i++) {
    long one = first[i], other = second[i] * third[i]; // { dg-placement hoisted }
    total += table[one] * table[other];                // { dg-placement main }
  }
  return total;
}
