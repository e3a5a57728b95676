// SPDX-License-Identifier: GPL-3.0-or-later
// AddressSanitizer over plain arrays: a stencil, a strided gather and a table lookup.
// on: -O3 -g -fsanitize=address
// off: -O3
// target: 1.25
#include "../suite/suite.h"

#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) void smooth(int h, int w, float *out, const float *in) {
  for (int y = 1; y < h - 1; y++)
    for (int x = 1; x < w - 1; x++)
      out[y * w + x] = 0.2f * (in[y * w + x] + in[y * w + x - 1] + in[y * w + x + 1] +
                               in[(y - 1) * w + x] + in[(y + 1) * w + x]);
}

__attribute__((noinline)) void quantize(int n, unsigned char *out, const float *in, int stride) {
  for (int i = 0; i < n; i++)
    out[i] = (int)in[i * stride];
}

__attribute__((noinline)) unsigned remap(int n, const unsigned char *in, const unsigned *table) {
  unsigned sum = 0;
  for (int i = 0; i < n; i++)
    sum += table[in[i]];
  return sum;
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 20, 500, 2500);
  volatile int height = 200, width = 300, stride = 3;
  int h = height, w = width, n = h * w / stride;
  float *a = calloc(h * w, sizeof *a), *b = calloc(h * w, sizeof *b);
  unsigned char *levels = malloc(n);
  unsigned *table = malloc(256 * sizeof *table), seed = 1, sum = 0;
  for (int i = 0; i < 256; i++)
    table[i] = i * i;
  for (int i = 0; i < h * w; i++)
    a[i] = b[i] = (seed = seed * 1664525 + 1013904223) >> 24;
  for (int pass = 0; pass < run.passes; pass++) {
    // Fault: one row too many.
    smooth(h + (pass == run.faulty_pass), w, b, a);
    smooth(h, w, a, b);
    quantize(n, levels, a, stride);
    sum = sum * 31 + remap(n, levels, table);
  }
  printf("%08x\n", sum);
  free(a), free(b), free(levels), free(table);
  return 0;
}
