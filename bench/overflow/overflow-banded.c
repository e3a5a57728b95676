// SPDX-License-Identifier: GPL-3.0-or-later
// The signed-overflow sanitizer over a banded Cholesky factorisation, whose loops are triangular
// and clipped to the band. Only counters and subscripts are checked.
// on: -O3 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error -lm
// off: -O3 -lm
// target: 1.10
#include "../suite/suite.h"

#include <limits.h>
#include <math.h>

// Column j starts with its diagonal, at band[j * leading].
__attribute__((noinline)) void factorize(int n, int width, int leading, float *band) {
  for (int j = 0; j < n; j++) {
    int below = n - 1 - j < width ? n - 1 - j : width;
    float pivot = sqrtf(band[j * leading]);
    for (int i = 0; i <= below; i++)
      band[j * leading + i] /= pivot;
    for (int k = below; k >= 1; k--) {
      float factor = band[j * leading + k];
      for (int i = k; i <= below; i++)
        band[(j + k) * leading + i - k] -= factor * band[j * leading + i];
    }
  }
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 2, 50, 250);
  volatile int order = 500, bandwidth = 95;
  int n = order, leading = bandwidth + 1;
  size_t bytes = sizeof(float) * n * leading;
  float *matrix = malloc(bytes), *band = malloc(bytes);
  unsigned seed = 1;
  for (int i = 0; i < n * leading; i++)
    matrix[i] = (float)next_fraction(&seed) + (i % leading == 0 ? 200 : 1);
  double sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    memcpy(band, matrix, bytes);
    // Fault: a column's offset overflows.
    factorize(n, bandwidth, pass == run.faulty_pass ? INT_MAX / 2 : leading, band);
    sum += band[pass % n * leading];
  }
  printf("%.4e\n", sum);
  free(matrix), free(band);
  return 0;
}
