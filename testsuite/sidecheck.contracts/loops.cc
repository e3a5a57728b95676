// SPDX-License-Identifier: GPL-3.0-or-later
// C++26 contracts, under each semantic that checks them. The argument says which one to violate.
// { dg-require gcc>=16 }
// { dg-options "-O3 -std=c++26 -fcontracts -fcontract-evaluation-semantic=enforce" }
// { dg-options "-O3 -std=c++26 -fcontracts -fcontract-evaluation-semantic=quick_enforce" }
// { dg-options "-O3 -std=c++26 -fcontracts -fcontract-evaluation-semantic=observe" }
// { dg-run pass }
// { dg-run fault pre }
// { dg-run fault post }
// { dg-run fault assert }
// { dg-run fault index }
// { dg-sidecheck "" "helper=always" }
#include <cstdio>
#include <string_view>

// There is room past `length`, for the semantics under which the program goes on.
struct Samples {
  long length;
  double values[80];
};

// clang-format off
static inline double &at(Samples &samples, long i)
    pre(i < samples.length) { // { dg-placement hoisted }
  return samples.values[i];
}

static inline long half(const long whole)
    post(result: result <= whole) { // { dg-placement hoisted }
  return whole / 2;
}
// clang-format on

[[gnu::noipa]] void scale(Samples &samples, long count) {
  for (long i = 0; i < count; i++) // { dg-vectorized }
    at(samples, i) *= 2;
}

[[gnu::noipa]] void shift(Samples &samples, long count) {
  for (long i = 0; i < count; i++) {     // { dg-vectorized }
    contract_assert(i < samples.length); // { dg-placement hoisted }
    samples.values[i] += 1;
  }
}

[[gnu::noipa]] long sum_of_halves(long first, long last) {
  long sum = 0;
  for (long i = first; i < last; i++)
    sum += half(i);
  return sum;
}

[[gnu::noipa]] void scatter(double *__restrict cells, int size, const int *indices, long count) {
  for (long i = 0; i < count; i++) {
    contract_assert(indices[i] < size); // { dg-placement ahead }
    cells[indices[i]] += 1;
  }
}

int main(int argc, char **argv) {
  const std::string_view fault = argc > 1 ? argv[1] : "";
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  Samples samples{64, {}};
  shift(samples, fault == "assert" ? 66 : 64);
  std::printf("%g %g\n", samples.values[63], samples.values[65]);
  scale(samples, fault == "pre" ? 66 : 64);
  std::printf("%g %g\n", samples.values[63], samples.values[65]);
  std::printf("%ld\n", sum_of_halves(fault == "post" ? -3 : 0, 100));
  static int indices[50000];
  indices[40000] = fault == "index" ? 70 : 7;
  scatter(samples.values, 64, indices, 50000);
  std::printf("%g %g\n", samples.values[0], samples.values[70]);
}
