// SPDX-License-Identifier: GPL-3.0-or-later
// Arithmetic that no guard can test stays, and the rest of its loop is still placed.
// { dg-options "-O2 -fsanitize=signed-integer-overflow" }
// { dg-options "-O2 -ftrapv" }
// { dg-options "-O2 -ftrapv -fnon-call-exceptions" }
// { dg-run pass wide 100 }
// { dg-run fault wide 127 }
// { dg-run pass lanes 0 }
// { dg-run pass cleanup 0x7fffff00 }
// { dg-run fault cleanup 0x7fffffff }
// { dg-run pass jumps 5 }
#include "../lib/kernels.h"

#include <setjmp.h>

KERNEL __int128 wide(int *to, int n, int first) {
  __int128 power = 1;
  for (int i = 0; i < n; i++) {
    power *= 2;        // { dg-placement main "unusual width" }
    to[i] = first - i; // { dg-placement hoisted }
  }
  return power;
}

using Lanes = int __attribute__((vector_size(16), aligned(4)));

KERNEL void lanes(Lanes *to, int n) {
  for (int i = 0; i < n; i++)
    to[i] += to[i + 1]; // { dg-note "it tests a vector" }
}

struct Announcer {
  ~Announcer() { puts("left"); }
};

KERNEL void cleanup(int *to, int n, int first) {
  Announcer announcer;
  for (int i = 0; i < n; i++)
    to[i] = first + (i & 1) * 2; // { dg-kind overflow proved|hoisted|main }
}

jmp_buf environment;

KERNEL int take(long value) {
  return static_cast<int>(value);
}

// The sum must not be computed again where it is widened, since `k` has changed by then.
KERNEL int jumps(int k, int n) {
  if (setjmp(environment))
    return k;
  for (int i = 0; i < n; i++)
    if (k > 0 && k < 100) {
      int next = k + 1;
      k = take(7);
      show(take(0));
      show(take(next));
    }
  return 0;
}

int main(int, char **argv) {
  start(argv);
  int *cells = ints(500), first = number(1);
  if (is_case("wide"))
    show(wide(cells, first, 0) > 0);
  if (is_case("lanes"))
    lanes(reinterpret_cast<Lanes *>(cells), 100);
  if (is_case("cleanup"))
    cleanup(cells, 100, first);
  if (is_case("jumps"))
    jumps(first, 2);
}
