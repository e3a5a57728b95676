// SPDX-License-Identifier: GPL-3.0-or-later
// A segment register belongs to its thread: the helper would read other memory through it.
// { dg-require x86_64 }
// { dg-sidecheck "--disable=assign" }
#include <assert.h>

void count(long *counts, const int __seg_fs *index, int n, int size) {
  for (int i = 0; i < n; i++) {
    int k = index[i];
    assert(k < size); // { dg-placement main "cannot compute" }
    counts[k]++;
  }
}
