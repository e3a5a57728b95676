// SPDX-License-Identifier: GPL-3.0-or-later
// A function keeps its tail call though the helper reads its array, or could overlap the callee.
// { dg-options "-O2" }
// { dg-run pass }
// { dg-run pass 1 }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=always" helper }
// { dg-sidecheck "" "helper=off" }
// { dg-sidecheck "--mode=exact" }
// { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
#include "support/costly.h"

#include <assert.h>
#include <stdio.h>

static inline unsigned long mix(unsigned long x, long n) {
  for (long k = 0; k < n; k++)
    x = (x ^ x >> 29) * 0x9e3779b97f4a7c15 + k;
  return x;
}

unsigned long pong(long steps, long n, unsigned long x);

__attribute__((noinline)) unsigned long ping(long steps, long n, unsigned long x) {
  if (!steps)
    return x;
  int window[4096];
  for (long k = 0; k < n; k++)
    window[k] = table[k] + steps;
  assert(is_sorted(window, n)); // { dg-placement main "recursive" }
  return pong(steps - 1, n, mix(x, n));
}

__attribute__((noinline)) unsigned long pong(long steps, long n, unsigned long x) {
  return ping(steps, n, x + 1);
}

static char *last_frame;

__attribute__((noipa)) static unsigned long note_frame(unsigned long x) {
  last_frame = __builtin_frame_address(0);
  return x;
}

__attribute__((noipa)) static unsigned long once(long n, unsigned long x) {
  int window[4096];
  for (long k = 0; k < n; k++)
    window[k] = table[k] + n;
  assert(is_sorted(window, n)); // { dg-placement behind }
  return note_frame(mix(x, n));
}

__attribute__((noinline)) static unsigned long summarised(unsigned long x) {
  return work(x);
}

// { dg-scan-dump optimized {summarised \(x_\d+\(D\)\); \[tail call\]} }
__attribute__((noipa)) static unsigned long before_work(unsigned long x) {
  assert(is_sorted(table, N));
  return summarised(x);
}

int main(int argc, char **argv) {
  fill(0);
  printf("%lu\n", before_work(ping(1000, 4000 + argc, 1)));
  note_frame(0);
  char *direct = last_frame;
  once(4000 + argc, 1);
  printf("%ld bytes deeper\n", (long)(direct - last_frame));
}
