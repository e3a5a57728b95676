// SPDX-License-Identifier: GPL-3.0-or-later
// UBSan's checks on the addresses of temporaries do not keep them in memory. An overflow in a field
// that only those checks "read" is still reported.
// { dg-options "-O2 -fsanitize=undefined" }
// { dg-options "-O3 -fsanitize=undefined -fno-sanitize-recover=all" }
// { dg-run pass 100 1 }
// { dg-run fault 100 2147483640 }
// { dg-scan-dump-not sidecheck {UBSAN_(NULL|PTR) \(&} }
#include <cstdio>
#include <cstdlib>

struct Point {
  Point(int first, int second) : unused(first), used(second) {}
  int get() const { return used; }
  int unused, used;
};

struct Cursor {
  bool operator!=(const Cursor &other) const { return at != other.at; }
  void operator++() { ++at; }
  double &operator*() const { return *at; }
  double *at;
};

__attribute__((noipa)) void halve(double *data, long n) {
  for (Cursor it{data}, end{data + n}; it != end; ++it)
    *it *= 0.5;
}

static int second_of(int first, int second) {
  return Point(first, second).get();
}

__attribute__((noipa)) int last_of(int n, int offset) {
  int last = 0;
  for (int i = 0; i < n; i++)
    last ^= second_of(i + offset, i); // { dg-placement proved|hoisted }
  return last;
}

int main(int /*argc*/, char **argv) {
  double data[100] = {8, 4};
  int n = std::atoi(argv[1]);
  halve(data, n);
  std::printf("%g %d\n", data[1], last_of(n, std::atoi(argv[2])));
}
