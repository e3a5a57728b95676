// SPDX-License-Identifier: GPL-3.0-or-later
// All of UBSan over a quantised neural layer: long dot products of 8-bit values, whose length is
// known only at run time, then a bias, a scale and a cast from floating point.
// on: -O3 -fsanitize=undefined,float-cast-overflow -fno-sanitize-recover=all
// off: -O3
// target: 1.15
#include "../suite/suite.h"

#include <limits.h>
#include <stdint.h>

struct layer {
  int inputs, outputs;
  int8_t *weights;
  int32_t *bias;
  float scale;
};

__attribute__((noinline)) void forward(const struct layer *layer, const uint8_t *in, uint8_t *out) {
  for (int o = 0; o < layer->outputs; o++) {
    int32_t sum = 0;
    for (int i = 0; i < layer->inputs; i++)
      sum += layer->weights[o * layer->inputs + i] * (in[i] - 128);
    int level = 128 + (int)((float)(sum + layer->bias[o]) * layer->scale);
    out[o] = level < 0 ? 0 : level > 255 ? 255 : level;
  }
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 10, 1000, 5000);
  volatile int neurons = 384;
  int n = neurons;
  struct layer layer = {n, n, malloc(n * n), calloc(n, sizeof(int32_t)), 1.F / 1024};
  uint8_t *a = calloc(n, 1), *b = calloc(n, 1);
  unsigned seed = 1, sum = 0;
  for (int i = 0; i < n * n; i++)
    layer.weights[i] = (int8_t)(next_random(&seed) >> 16);
  for (int pass = 0; pass < run.passes; pass++) {
    if (pass == run.faulty_pass) // Fault: some output overflows.
      for (int o = n / 2; o < n; o++)
        layer.bias[o] = INT_MAX;
    forward(&layer, a, b);
    forward(&layer, b, a);
    sum = sum * 31 + a[pass % n];
  }
  printf("%08x\n", sum);
  free(layer.weights), free(layer.bias), free(a), free(b);
  return 0;
}
