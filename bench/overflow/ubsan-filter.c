// SPDX-License-Identifier: GPL-3.0-or-later
// All of UBSan over a fixed-point filter: index arithmetic, pointer arithmetic, shifts, and sums of
// narrow products.
// on: -O3 -fsanitize=undefined -fno-sanitize-recover=all
// off: -O3
// target: 1.15
#include "../suite/suite.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct plane {
  int width, height, stride;
  uint8_t *pixels;
};

__attribute__((noinline)) void filter(struct plane *out, const struct plane *in,
                                      const int8_t taps[8], int shift) {
  int width = in->width, height = in->height;
  for (int y = 0; y < height; y++) {
    const uint8_t *from = in->pixels + y * in->stride;
    uint8_t *to = out->pixels + y * out->stride;
    for (int x = 0; x < width - 8; x++) {
      int sum = 1 << (shift - 1);
      for (int k = 0; k < 8; k++)
        sum += taps[k] * from[x + k];
      sum >>= shift;
      to[x] = sum < 0 ? 0 : sum > 255 ? 255 : sum;
    }
  }
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 8, 240, 1200);
  volatile int width = 640, height = 120;
  struct plane a = {width, height, width, malloc(width * height)}, b = a;
  b.pixels = calloc(width, height);
  const int8_t taps[8] = {-1, 4, -11, 40, 40, -11, 4, -1};
  unsigned seed = 1, sum = 0;
  for (int i = 0; i < width * height; i++)
    a.pixels[i] = (seed = seed * 1664525 + 1013904223) >> 24;
  for (int pass = 0; pass < run.passes; pass++) {
    // Fault: a shift past the width of int.
    filter(&b, &a, taps, pass == run.faulty_pass ? 40 : 6);
    sum = sum * 31 + b.pixels[pass * 37 % (width * height)];
  }
  printf("%08x\n", sum);
  return 0;
}
