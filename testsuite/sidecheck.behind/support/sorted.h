// SPDX-License-Identifier: GPL-3.0-or-later
// A costly predicate, and work for it to overlap.
#ifndef SIDECHECK_TESTSUITE_SORTED_H
#define SIDECHECK_TESTSUITE_SORTED_H

static inline int is_sorted(const int *cells, int size) {
  for (int i = 1; i < size; i++)
    if (cells[i - 1] > cells[i])
      return 0;
  return 1;
}

static inline unsigned work(unsigned state) {
  for (int i = 0; i < 9000; i++)
    state = state * state + i;
  return state;
}

#endif
