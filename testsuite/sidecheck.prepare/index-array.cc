// SPDX-License-Identifier: GPL-3.0-or-later
// Subscripts that pass through a local array reach the main pass as plain values.
// { dg-options "-O2 -g -fcompare-debug" }
// { dg-run pass 5 }
// { dg-run fault 6 }
// { dg-scan-dump-not threadfull1 {extent\[d_\d+\]} }
// { dg-scan-dump-not threadfull1 {(D\.\d+|index)\[\d\] = } }
// { dg-scan-dump threadfull1 {order\[k_\d+\]} }
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

struct Tensor {
  long extent[4] = {4, 3, 5};
  float data[60] = {};

  float &listed(std::initializer_list<long> index) {
    long offset = 0;
    int d = 0;
    for (long i : index) {
      assert(i >= 0 && i < extent[d]);
      offset = offset * extent[d++] + i;
    }
    return data[offset];
  }

  template <class... Index> float &packed(Index... subscripts) {
    const long index[] = {subscripts...};
    long offset = 0;
    for (unsigned d = 0; d < sizeof...(Index); d++) {
      assert(index[d] >= 0 && index[d] < extent[d]);
      offset = offset * extent[d] + index[d];
    }
    return data[offset];
  }
};

[[gnu::noinline]] void fill(Tensor &a, Tensor &b, long rows, long columns, long depth) {
  for (long i = 0; i < rows; i++)
    for (long j = 0; j < columns; j++)
      for (long k = 0; k < depth; k++)
        a.listed({i, j, k}) = b.packed(i, j, k) + static_cast<float>(i + j * k);
}

// Unrolling would not tell which element is read, so this loop stays rolled.
unsigned char order[8];

long permuted(long rounds, void (*set)(long *)) {
  long local[8], sum = 0;
  set(local);
  for (long round = 0; round < rounds; round++)
    for (int k = 0; k < 8; k++) {
      assert(order[k] < 8);
      sum = sum * 3 + local[order[k]];
    }
  return sum;
}

int main(int argc, char **argv) {
  Tensor a, b;
  fill(a, b, argc + 2, argc + 1, std::atoi(argv[1]));
  std::printf("%g\n", a.data[59]);
}
