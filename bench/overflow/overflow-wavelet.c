// SPDX-License-Identifier: GPL-3.0-or-later
// The signed-overflow sanitizer over a wavelet transform: strided subscripts, in loops whose length
// halves at each level. Only counters and subscripts are checked.
// on: -O3 -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error
// off: -O3
// target: 1.10
#include "../suite/suite.h"

#include <limits.h>

// The signal is n samples from data[first], and is followed by two samples of padding.
__attribute__((noinline)) void transform(int first, int n, float *data, float *scratch) {
  for (int half = n / 2; half >= 32; half /= 2) {
    for (int i = 0; i < half; i++) {
      int at = first + 2 * i;
      scratch[i] = 0.483F * data[at] + 0.837F * data[at + 1] + 0.224F * data[at + 2];
      scratch[half + i] = 0.837F * data[at + 2] - 0.224F * data[at + 1] - 0.483F * data[at];
    }
    for (int i = 0; i < 2 * half; i++)
      data[first + i] = 0.7F * scratch[i];
  }
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 40, 4000, 20000);
  volatile int samples = 2048, channels = 4;
  int n = samples, stride = n + 2;
  size_t bytes = sizeof(float) * channels * stride;
  float *signal = malloc(bytes), *data = malloc(bytes), *scratch = malloc(n * sizeof(float));
  unsigned seed = 1;
  for (int i = 0; i < channels * stride; i++)
    signal[i] = (float)next_fraction(&seed);
  double sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    memcpy(data, signal, bytes);
    for (int channel = 0; channel < channels; channel++)
      transform(channel * stride, n, data, scratch);
    if (pass == run.faulty_pass) // Fault: the signal is where it was, but its subscripts overflow.
      transform(INT_MAX - 100, n, data - (INT_MAX - 100), scratch);
    sum += data[pass % 32];
  }
  printf("%.4e\n", sum);
  free(signal), free(data), free(scratch);
  return 0;
}
