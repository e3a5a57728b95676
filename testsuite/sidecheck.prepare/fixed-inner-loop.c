// SPDX-License-Identifier: GPL-3.0-or-later
// At -O3 a fixed inner loop is unrolled early although its checks exceed GCC's limit on branches.
// { dg-options "-O3" }
// { dg-run pass 100 }
// { dg-run fault 101 }
// { dg-scan-dump-not threadfull1 {tap_\d+ = PHI} }
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

struct signal {
  long size;
  float *samples;
};

static inline float at(const struct signal *signal, long i) {
  assert(i >= 0);
  assert(i < signal->size);
  return signal->samples[i];
}

__attribute__((noipa)) void convolve(float *restrict out, const struct signal *in,
                                     const struct signal *weights, long n) {
  for (long i = 0; i < n; i++) {
    float sum = 0;
    for (long tap = 0; tap < 12; tap++)
      sum += at(in, i + tap) * at(weights, tap);
    out[i] = sum;
  }
}

int main(int argc, char **argv) {
  static float samples[111], out[101];
  for (int i = 0; i < 111; i++)
    samples[i] = (float)(i % 7 * argc);
  convolve(out, &(struct signal){111, samples}, &(struct signal){12, samples}, atoi(argv[1]));
  printf("%g\n", out[99]);
}
