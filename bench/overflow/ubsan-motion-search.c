// SPDX-License-Identifier: GPL-3.0-or-later
// All of UBSan over a video encoder's motion search: sums of absolute differences between blocks,
// through pointers that step by a stride.
// on: -O3 -fsanitize=undefined -fno-sanitize-recover=all
// off: -O3
// target: 1.15
#include "../suite/suite.h"

#include <limits.h>
#include <stdint.h>

enum { block = 16, reach = 4 };

static int distance(const uint8_t *a, const uint8_t *b, int stride) {
  int sum = 0;
  for (int y = 0; y < block; y++, a += stride, b += stride)
    for (int x = 0; x < block; x++)
      sum += abs(a[x] - b[x]);
  return sum;
}

__attribute__((noinline)) int best_match(const uint8_t *now, const uint8_t *before, int stride,
                                         int penalty) {
  int best = INT_MAX;
  for (int dy = -reach; dy <= reach; dy++)
    for (int dx = -reach; dx <= reach; dx++) {
      int cost = distance(now, before + dy * stride + dx, stride) + penalty * (abs(dx) + abs(dy));
      if (cost < best)
        best = cost;
    }
  return best;
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 2, 100, 500);
  volatile int width = 320, height = 192;
  int w = width, h = height;
  uint8_t *now = malloc(w * h), *before = malloc(w * h);
  unsigned seed = 1, sum = 0;
  for (int i = 0; i < w * h; i++)
    before[i] = next_random(&seed) >> 16;
  for (int i = 0; i < w * h; i++)
    now[i] = before[(i + 2 * w + 1) % (w * h)] ^ (i & 3);
  for (int pass = 0; pass < run.passes; pass++) {
    int penalty = pass == run.faulty_pass ? INT_MAX / 8 : pass % 9; // Fault: a cost overflows.
    for (int y = block; y + 2 * block <= h; y += block)
      for (int x = block; x + 2 * block <= w; x += block)
        sum = sum * 31 + best_match(now + y * w + x, before + y * w + x, w, penalty);
  }
  printf("%08x\n", sum);
  free(now), free(before);
  return 0;
}
