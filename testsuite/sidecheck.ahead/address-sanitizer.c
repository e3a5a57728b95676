// SPDX-License-Identifier: GPL-3.0-or-later
// AddressSanitizer must report the program's first bad access, not a later one on the helper.
// { dg-options "-O2 -fsanitize=address" }
// { dg-sidecheck "--disable=assign" }
#include <assert.h>

void count(long *counts, const int *index, int n, int size) {
  for (int i = 0; i < n; i++) {
    assert(index[i] < size); // { dg-placement main "a sanitizer" }
    counts[index[i]]++;      // { dg-placement hoisted .-1 }
  }
}
