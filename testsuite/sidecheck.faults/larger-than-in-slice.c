// SPDX-License-Identifier: GPL-3.0-or-later
// The variables that a placement adds draw no warning about their size.
// { dg-options "-O2 -Wlarger-than=1024 -Werror" }
// { dg-run pass }
// { dg-run fault 1 }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=always" }
// { dg-sidecheck "" "helper=off" }
// { dg-sidecheck "--mode=exact" }
// { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
#include <assert.h>

static int is_sorted(const int *a, int n) {
  for (int i = 1; i < n; i++)
    if (a[i - 1] > a[i])
      return 0;
  return 1;
}

unsigned with_array(int is_faulty) {
  unsigned state = 1;
  for (int round = 0; round < 20; round++) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wlarger-than="
    int cells[1000];
#pragma GCC diagnostic pop
    for (int i = 0; i < 1000; i++)
      cells[i] = i + round;
    if (round == 9 && is_faulty)
      cells[999] = -1;
    assert(is_sorted(cells, 1000)); // { dg-placement behind }
    for (int i = 0; i < 3000; i++)
      state = state * 77 + (state >> 7) + 1;
  }
  return state;
}

int main(int argc, char **argv) {
  return with_array(argc > 1) == 0;
}
