// SPDX-License-Identifier: GPL-3.0-or-later
// A tensor whose variadic accessor checks each index in a helper, then catches the exception to add
// its own position.
// on: -O2 -std=c++17 -DCHECKED
// off: -O2 -std=c++17
// target: 1.15
#include "../suite/suite.h"

#include <array>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

template <size_t Axis, class Shape> inline void check(const Shape &) {}
template <size_t Axis, class Shape, class... Rest>
inline void check(const Shape &shape, size_t index, Rest... rest) {
  if (index >= shape[Axis] && shape[Axis] != 1)
    throw std::out_of_range("index " + std::to_string(index) + " on axis " + std::to_string(Axis) +
                            " of size " + std::to_string(shape[Axis]));
  check<Axis + 1>(shape, rest...);
}

struct Tensor {
  std::array<size_t, 3> shape;
  std::vector<float> data;
  explicit Tensor(size_t n) : shape{n, n, n}, data(n * n * n) {}
  float &operator()(size_t i, size_t j, size_t k) {
#ifdef CHECKED
    try {
      check<0>(shape, i, j, k);
    } catch (const std::exception &error) {
      throw std::runtime_error("tensor.h:" + std::to_string(__LINE__) + ": " + error.what());
    }
#endif
    return data[(i * shape[1] + j) * shape[2] + k];
  }
};

__attribute__((noinline)) void diffuse(Tensor &out, Tensor &in, size_t n) {
  for (size_t i = 1; i + 1 < n; i++)
    for (size_t j = 1; j + 1 < n; j++)
      for (size_t k = 1; k + 1 < n; k++)
        out(i, j, k) = (in(i - 1, j, k) + in(i + 1, j, k) + in(i, j - 1, k) + in(i, j + 1, k) +
                        in(i, j, k - 1) + in(i, j, k + 1)) *
                       0.166f;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 8, 300, 1500);
  volatile size_t side = 32;
  Tensor a(side), b(side);
  for (size_t i = 0; i < a.data.size(); i++)
    a.data[i] = b.data[i] = i % 13;
  try {
    // Fault: one plane too many.
    for (int step = 0; step < run.passes; step++)
      diffuse(b, a, side + (step == run.faulty_pass)), diffuse(a, b, side);
  } catch (const std::runtime_error &error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  std::printf("%.3f\n", a(5, 6, 7));
}
