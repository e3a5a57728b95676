// SPDX-License-Identifier: GPL-3.0-or-later
// The predicate of link-time.c, in a file of its own.
#include <assert.h>

__attribute__((noinline)) int chain_length(const int *next, int size, int at) {
  assert(at < size);
  return at < 0 ? 0 : 1 + chain_length(next, size, next[at]);
}
