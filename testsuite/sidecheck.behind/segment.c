// SPDX-License-Identifier: GPL-3.0-or-later
// An address in a segment means something else on another thread.
// { dg-require x86_64 }
// { dg-run pass }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=always" no-helper }
#include "support/scenario.h"

static __thread int marks[100];

static inline int all_marked(const __seg_fs int *cells, int size) {
  for (int i = 0; i < size; i++)
    if (cells[i] == 0)
      return 0;
  return 1;
}

static NOINLINE int all_marked_by_call(const __seg_fs int *cells, int size) {
  return all_marked(cells, size);
}

NOINLINE void check(const __seg_fs int *cells, int size) {
  assert(all_marked(cells, size));         // { dg-placement main "thread-local" }
  assert(all_marked_by_call(cells, size)); // { dg-placement main "thread-local" }
}

int main(void) {
  memset(marks, 1, sizeof marks);
  check((const __seg_fs int *)((char *)marks - (char *)__builtin_thread_pointer()), opaque(100));
}
