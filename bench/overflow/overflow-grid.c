// SPDX-License-Identifier: GPL-3.0-or-later
// The signed-overflow sanitizer over floating-point loops, where only counters and subscripts are
// checked.
// on: -O3 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error
// off: -O3
// target: 1.10
#include "../suite/suite.h"

#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) void relax(int nx, int ny, int nz, int plane, float *out,
                                     const float *in) {
  for (int z = 1; z < nz - 1; z++)
    for (int y = 1; y < ny - 1; y++)
      for (int x = 1; x < nx - 1; x++) {
        int at = z * plane + y * nx + x;
        out[at] = (in[at - 1] + in[at + 1] + in[at - nx] + in[at + nx] + in[at - plane] +
                   in[at + plane]) *
                  (1.f / 6);
      }
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 20, 400, 2000);
  volatile int side = 40;
  int n = side;
  float *a = calloc(n * n * n, sizeof *a), *b = calloc(n * n * n, sizeof *b);
  for (int i = 0; i < n * n * n; i++)
    a[i] = b[i] = i % 17;
  for (int pass = 0; pass < run.passes; pass++) {
    // Fault: a subscript overflows.
    relax(n, n, n, pass == run.faulty_pass ? 2147483640 : n * n, b, a);
    relax(n, n, n, n * n, a, b);
  }
  printf("%.3f\n", a[n * n * n / 2 + n * n / 2 + n / 2]);
  return 0;
}
