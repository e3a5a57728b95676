// SPDX-License-Identifier: GPL-3.0-or-later
// Loops that cannot run ahead, and what `explain` says of each.
// { dg-sidecheck "--disable=assign" }
#include "../lib/kernels.h"

void tick(void);

void with_a_call(const int *index, int n, int size) {
  for (int i = 0; i < n; i++) {
    assert(index[i] < size); // { dg-placement main "a call or another fence" }
    tick();
  }
}

void with_a_volatile(volatile long *port, const int *index, int n, int size) {
  for (int i = 0; i < n; i++) {
    assert(index[i] < size); // { dg-placement main "a call or another fence" }
    *port = i;
  }
}

void with_an_atomic(long *counts, const int *index, int n, int size) {
  for (int i = 0; i < n; i++) {
    int k = index[i];
    assert(k < size); // { dg-placement main "a call or another fence" }
    __atomic_fetch_add(counts + k, 1, __ATOMIC_RELAXED);
  }
}

void along_a_chain(long *visits, const int *next, int n, int size) {
  for (int i = 0, k = 0; i < n; i++) {
    k = next[k];
    assert(k < size); // { dg-placement main "each iteration hands to the next" }
    visits[k]++;
  }
}

// A helper that has been overtaken would meet the null pointers.
void draining(long *counts, int **queue, int n, int size) {
  for (int i = 0; i < n; i++) {
    int k = *queue[i];
    assert(k < size); // { dg-placement main "may be written by the store" }
    counts[k]++;
    queue[i] = NULL;
  }
}
