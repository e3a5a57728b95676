// SPDX-License-Identifier: GPL-3.0-or-later
// -ftrapv over a two-dimensional stencil on integers: a cellular automaton that sums each cell's
// neighbours.
// on: -O3 -ftrapv
// off: -O3
// target: 2.20
#include "../suite/suite.h"

#include <limits.h>

__attribute__((noinline)) void generation(int h, int w, int *next, const int *now) {
  for (int y = 1; y < h - 1; y++) {
    const int *up = now + (y - 1) * w, *row = up + w, *down = row + w;
    for (int x = 1; x < w - 1; x++) {
      int neighbours = up[x - 1] + up[x] + up[x + 1] + row[x - 1] + row[x + 1] + down[x - 1] +
                       down[x] + down[x + 1];
      next[y * w + x] = (neighbours | row[x]) == 3;
    }
  }
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 8, 800, 4000);
  volatile int height = 64, width = 256;
  int h = height, w = width, *a = calloc(h * w, sizeof *a), *b = calloc(h * w, sizeof *b);
  unsigned seed = 1, sum = 0;
  for (int i = 0; i < h * w; i++)
    a[i] = (int)(next_random(&seed) >> 23);
  for (int pass = 0; pass < run.passes; pass++) {
    if (pass == run.faulty_pass)
      a[20 * w + 7] = a[20 * w + 8] = INT_MAX; // Fault: a sum overflows.
    generation(h, w, b, a);
    generation(h, w, a, b);
    sum = sum * 31 + a[next_random(&seed) % (h * w)];
  }
  printf("%08x\n", sum);
  free(a), free(b);
  return 0;
}
