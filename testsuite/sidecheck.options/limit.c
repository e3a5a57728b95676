// SPDX-License-Identifier: GPL-3.0-or-later
// Checks past `limit=` stay, and the others still move.
// { dg-sidecheck "--limit=2" }
#include <assert.h>

void add(int *to, int n, int first, int second, int third) {
  for (int i = 0; i < n; i++) {
    assert(i < first);  // { dg-placement hoisted }
    assert(i < second); // { dg-placement hoisted }
    assert(i < third);  // { dg-placement main "past the limit" }
    to[i]++;
  }
}
