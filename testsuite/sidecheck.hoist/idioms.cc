// SPDX-License-Identifier: GPL-3.0-or-later
// Everyday loops over std::vector: boundaries, unrolling by hand, images and butterflies.
// { dg-options "-O2 -D_GLIBCXX_ASSERTIONS" }
// { dg-run pass prefix_sums 1024 } fast
// { dg-run fault prefix_sums 1025 }
// { dg-run pass clamped 1024 } fast
// { dg-run fault clamped 1025 }
// { dg-run pass periodic 1024 } fast
// { dg-run fault periodic 1025 }
// { dg-run pass unrolled 1024 } fast
// { dg-run fault unrolled 1025 }
// { dg-run fault unrolled 1028 }
// { dg-run pass image 32 } fast
// { dg-run fault image 33 }
// { dg-run fault image 0 }
// { dg-run pass butterflies 1024 } fast
// { dg-run fault butterflies 1025 }
// { dg-run pass bits 32768 } fast
// { dg-run fault bits 32769 }
#include "../lib/kernels.h"

#include <algorithm>
#include <numeric>
#include <vector>

using Cells = std::vector<unsigned>;

KERNEL void prefix_sums(Cells &v, int n) {
  for (int i = 0; i < n; i++)
    if (i > 0)
      v[i] += v[i - 1]; // { dg-placement proved|hoisted }
}

KERNEL void clamped(Cells &to, const Cells &v, int n) {
  for (int i = 0; i < n; i++)
    to[i] = v[std::max(i - 1, 0)] + v[std::min(i + 1, n - 1)]; // { dg-placement hoisted }
}

KERNEL void periodic(Cells &to, const Cells &v, int n) {
  for (int i = 0; i < n; i++)
    to[i] = v[(i + n - 1) % n] + v[(i + 1) % n]; // { dg-placement hoisted }
}

KERNEL void unrolled(Cells &v, size_t n) {
  size_t i = 0;
  for (; i + 4 <= n; i += 4)
    v[i] += v[i + 1] + v[i + 2] + v[i + 3]; // { dg-placement hoisted }
  for (; i < n; i++)
    v[i]++; // { dg-placement hoisted|main }
}

KERNEL void image(Cells &to, const Cells &v, unsigned w, unsigned h) {
  for (unsigned y = 1; y < h - 1; y++)
    for (unsigned x = 1; x < w - 1; x++)
      to[y * w + x] = v[(y - 1) * w + x] + v[(y + 1) * w + x]; // { dg-placement hoisted }
}

KERNEL void butterflies(Cells &v, int n) {
  for (int length = 2; length <= n; length *= 2)
    for (int first = 0; first < n; first += length)
      for (int j = 0; j < length / 2; j++)
        v[first + j] += v[first + j + length / 2]; // { dg-placement proved|hoisted }
}

KERNEL void bits(Cells &words, int n) {
  for (int i = 0; i < n; i++)
    words[i >> 5] ^= 1U << (i & 31); // { dg-placement hoisted }
}

int main(int, char **argv) {
  start(argv);
  Cells to(1024), v(1024);
  std::iota(v.begin(), v.end(), 0);
  if (is_case("prefix_sums"))
    prefix_sums(v, number(1));
  if (is_case("clamped"))
    clamped(to, v, number(1));
  if (is_case("periodic"))
    periodic(to, v, number(1));
  if (is_case("unrolled"))
    unrolled(v, number(1));
  if (is_case("image"))
    image(to, v, 32, number(1));
  if (is_case("butterflies"))
    butterflies(v, number(1));
  if (is_case("bits"))
    bits(v, number(1));
  show(
      std::inner_product(to.begin(), to.end(), v.begin(), std::accumulate(v.begin(), v.end(), 0L)));
}
