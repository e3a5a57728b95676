// SPDX-License-Identifier: GPL-3.0-or-later
// Heat spreading over a plate, with every subscript asserted. An argument plants an off-by-one.
#include <cassert>
#include <cstdio>
#include <utility>
#include <vector>

class Plate {
public:
  Plate(long rows, long columns) : rows_(rows), columns_(columns), cells_(rows * columns) {}

  float &operator()(long row, long column) {
    assert(row >= 0 && row < rows_ && column >= 0 && column < columns_);
    return cells_[row * columns_ + column];
  }

private:
  long rows_;
  long columns_;
  std::vector<float> cells_;
};

[[gnu::noinline]] void diffuse(Plate &next, Plate &now, long rows, long columns) {
  for (long i = 1; i < rows - 1; i++)
    for (long j = 1; j < columns - 1; j++)
      next(i, j) = 0.25F * (now(i - 1, j) + now(i + 1, j) + now(i, j - 1) + now(i, j + 1));
}

int main(int argc, char ** /*argv*/) {
  const volatile long side = 192;
  const long rows = argc > 1 ? side + 1 : side;
  Plate now(side, side);
  for (long i = 0; i < side; i++)
    for (long j = 0; j < side; j++)
      now(i, j) = i == 0 ? 100 : 20;
  Plate next = now;
  for (int step = 0; step < 12000; step++) {
    diffuse(next, now, rows, side);
    std::swap(now, next);
  }
  std::printf("%.4f degrees at the centre\n", now(side / 2, side / 2));
}
