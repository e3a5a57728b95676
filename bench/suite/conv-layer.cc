// SPDX-License-Identifier: GPL-3.0-or-later
// A padded, strided convolution layer over tensors of run-time rank, read through an asserting
// at().
// on: -O3
// off: -O3 -DNDEBUG
// shape: loops
// target: 1.25
#include "suite.h"

#include <cassert>
#include <cstdio>
#include <initializer_list>
#include <vector>

struct Tensor {
  size_t rank = 0, extent[6] = {}, stride[6] = {};
  std::vector<float> data;
  Tensor(std::initializer_list<size_t> shape, unsigned seed) {
    for (size_t e : shape)
      extent[rank++] = e;
    size_t count = 1;
    for (size_t d = rank; d--; count *= extent[d])
      stride[d] = count;
    data.resize(count);
    for (float &v : data)
      v = ((seed = seed * 1664525 + 1013904223) >> 24) / 256.f - .5f;
  }
  float &at(std::initializer_list<size_t> index) {
    assert(index.size() == rank && "wrong number of indices");
    size_t offset = 0, d = 0;
    for (size_t i : index) {
      assert(i < extent[d] && "index out of range");
      offset += i * stride[d++];
    }
    return data[offset];
  }
};

[[gnu::noinline]] void convolve(Tensor &out, Tensor &in, Tensor &filter, size_t step, long pad) {
  for (size_t y = 0; y < out.extent[0]; y++)
    for (size_t x = 0; x < out.extent[1]; x++)
      for (size_t o = 0; o < out.extent[2]; o++) {
        float sum = 0;
        for (size_t fy = 0; fy < filter.extent[1]; fy++)
          for (size_t fx = 0; fx < filter.extent[2]; fx++) {
            long iy = y * step + fy - pad, ix = x * step + fx - pad;
            if (iy < 0 || ix < 0 || iy >= long(in.extent[0]) || ix >= long(in.extent[1]))
              continue;
            for (size_t c = 0; c < filter.extent[3]; c++)
              sum += filter.at({o, fy, fx, c}) * in.at({size_t(iy), size_t(ix), c});
          }
        out.at({y, x, o}) = sum > 0 ? sum : 0;
      }
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 1, 4, 16);
  volatile size_t side = 96, depth = 16, step = 2;
  Tensor in({side, side, depth}, 1), out({side / step, side / step, 32}, 2);
  double total = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    Tensor filter({32, 3, 3, depth + (pass == run.faulty_pass)},
                  pass); // Fault: one channel too many.
    convolve(out, in, filter, step, step / 2);
    for (float v : out.data)
      total += v;
  }
  std::printf("%.4e\n", total);
}
