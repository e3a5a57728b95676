// SPDX-License-Identifier: GPL-3.0-or-later
// The C++ library's assertions, reported at the user's line. The check-free copy is vectorised.
// { dg-options "-O3 -D_GLIBCXX_ASSERTIONS" }
// { dg-run pass vectors 1000 }
// { dg-run fault vectors 1001 }
// { dg-run pass array 64 }
// { dg-run fault array 65 }
// { dg-run pass view 11 }
// { dg-run fault view 12 }
#include "../lib/kernels.h"

#include <array>
#include <string_view>
#include <vector>

KERNEL void vectors(std::vector<float> &y, const std::vector<float> &x, size_t n) {
  for (size_t i = 0; i < n; i++) // { dg-vectorized }
    y[i] += 2 * x[i];            // { dg-placement hoisted }
}

KERNEL long array(const std::array<int, 64> &cells, int n) {
  long sum = 0;
  for (int i = 0; i < n; i++)
    sum += cells[i]; // { dg-placement hoisted }
  return sum;
}

KERNEL long view(std::string_view text, size_t n) {
  long spaces = 0;
  for (size_t i = 0; i < n; i++)
    spaces += text[i] == ' '; // { dg-placement hoisted }
  return spaces;
}

int main(int, char **argv) {
  start(argv);
  if (is_case("vectors")) {
    std::vector<float> y(1001, 1);
    vectors(y, std::vector<float>(1000, 2), number(1));
    printf("%g %g\n", y[999], y[1000]);
  }
  if (is_case("array"))
    show(array({1, 2, 3}, number(1)));
  if (is_case("view"))
    show(view("a few words", number(1)));
}
