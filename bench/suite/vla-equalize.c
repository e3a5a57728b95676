// SPDX-License-Identifier: GPL-3.0-or-later
// Image filtering over VLAs: a 5x5 integer blur, then histogram equalisation tile by tile.
// on: -O3 -fsanitize=bounds,null,integer-divide-by-zero -fsanitize-undefined-trap-on-error
// off: -O3
// shape: loops
// target: 1.20
#include "suite.h"

#include <stdio.h>
#include <stdlib.h>

struct filter {
  int weight[5][5], shift;
};
struct histogram {
  int count[256], total;
};

__attribute__((noinline)) void blur(int h, int w, short (*out)[h][w], short (*in)[h][w],
                                    const struct filter *f) {
  for (int y = 2; y < h - 2; y++)
    for (int x = 2; x < w - 2; x++) {
      int sum = 0;
      for (int j = 0; j < 5; j++)
        for (int i = 0; i < 5; i++)
          sum += f->weight[j][i] * (*in)[y + j - 2][x + i - 2];
      (*out)[y][x] = sum >> f->shift;
    }
}

__attribute__((noinline)) void equalize(int h, int w, short (*out)[h][w], short (*in)[h][w],
                                        int tile) {
  for (int top = 0; top < h; top += tile)
    for (int left = 0; left < w; left += tile) {
      struct histogram s = {0};
      short level[256];
      for (int y = top; y < top + tile; y++)
        for (int x = left; x < left + tile; x++)
          s.count[(*in)[y][x]]++, s.total++;
      for (int v = 0, below = 0; v < 256; v++)
        level[v] = 255 * (below += s.count[v]) / s.total;
      for (int y = top; y < top + tile; y++)
        for (int x = left; x < left + tile; x++)
          (*out)[y][x] = level[(*in)[y][x]];
    }
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 2, 20, 100);
  volatile int height = 384, width = 512, tile = 64;
  int h = height, w = width;
  short(*a)[h][w] = malloc(sizeof *a), (*b)[h][w] = calloc(1, sizeof *b);
  struct filter f = {.shift = 8};
  const int binomial[5] = {1, 4, 6, 4, 1};
  unsigned seed = h, sum = 0;
  for (int k = 0; k < 25; k++)
    f.weight[k / 5][k % 5] = binomial[k / 5] * binomial[k % 5];
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++)
      (*a)[y][x] = (seed = seed * 1664525 + 1013904223) >> 24;
  for (int pass = 0; pass < run.passes; pass++) {
    blur(h, w, b, a, &f);
    if (pass == run.faulty_pass)
      (*b)[300][200] = 300; // Fault: a pixel above the top level.
    equalize(h, w, a, b, tile);
    sum = sum * 31 + (*a)[pass % h][pass % w];
  }
  printf("%08x\n", sum);
  free(a), free(b);
  return 0;
}
