// SPDX-License-Identifier: GPL-3.0-or-later
// A check for each placement, as the subject of the flag matrix. Argument N plants fault N.
#include <cassert>
#include <cmath>
#include <cstdio>
#include <cstdlib>

struct Vector {
  long size;
  double *data;

  double &operator[](long i) const {
    assert(i >= 0 && i < size);
    return data[i];
  }
  double &at(long i) const {
    if (i >= size) {
      std::fprintf(stderr, "index %ld ", i);
      std::fprintf(stderr, "is not below %ld\n", size);
      throw i;
    }
    return data[i];
  }
};

struct Farewell {
  ~Farewell() { std::puts("unwound"); }
};

[[gnu::noipa]] void ramp(const Vector &v) {
  for (long i = 0; i < v.size; i++)
    v[i] = static_cast<double>(i % 17);
}

[[gnu::noipa]] void smooth(const Vector &out, const Vector &in, long n) {
  Farewell farewell;
  for (long i = 1; i < n; i++)
    out.at(i) = in[i - 1] + in[i];
}

[[gnu::noipa]] void scale(const Vector &v, long n) {
#pragma omp parallel for num_threads(3)
  for (long i = 0; i < n; i++)
    v[i] *= 2;
}

[[gnu::noipa]] double gather(const Vector &v, const int *index, long n) {
  double sum = 0;
  for (long i = 0; i < n; i++)
    sum += v[index[i]];
  return sum;
}

[[gnu::noipa]] double integrate(long n, double limit) {
  double x = 0;
  for (long i = 0; i < n; i++) {
    x = 0.999 * x + 0.001;
    assert(std::sin(x) + std::atan2(x, 2.0) < limit);
  }
  return x;
}

int main(int, char **argv) {
  constexpr long n = 20000;
  static double first[n], second[n];
  static int index[n];
  const int fault = std::atoi(argv[1]);
  for (long i = 0; i < n; i++)
    index[i] = static_cast<int>(fault == 3 && i == n - 9 ? n : i * 7 % n);
  const Vector in{n, first}, out{n - (fault == 1), second};
  ramp(in);
  try {
    smooth(out, in, n);
  } catch (long) {
    std::printf("%g\n", second[n - 2]);
    return 1;
  }
  scale(out, n + (fault == 2));
  std::printf("%g\n", gather(out, index, n));
  std::printf("%g\n", integrate(n, fault == 4 ? 1.3 : 2));
}
