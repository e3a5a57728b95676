// SPDX-License-Identifier: GPL-3.0-or-later
// An image class with a border, int subscripts and a table of row pointers, under a UBSan that
// recovers: a member function dilates it, and another blends two images.
// on: -O3 -fsanitize=undefined
// off: -O3
// target: 1.25
#include "../suite/suite.h"

#include <algorithm>
#include <memory>

class Image {
public:
  Image(int height, int width)
      : height_(height), width_(width), pixels_(new short[size_t(height + 2) * (width + 2)]()),
        rows_(new short *[height + 2]) {
    for (int y = 0; y < height + 2; y++)
      rows_[y] = &pixels_[y * (width + 2) + 1];
  }

  short &at(int y, int x) const { return rows_[y + 1][x]; }

  [[gnu::noinline]] void dilate(const Image &in) {
    for (int y = 0; y < height_; y++)
      for (int x = 0; x < width_; x++)
        at(y, x) = std::max(std::max(in.at(y - 1, x), in.at(y + 1, x)),
                            std::max(in.at(y, x - 1), in.at(y, x + 1)));
  }

  [[gnu::noinline]] void blend(const Image &in, int weight) {
    for (int y = 0; y < height_; y++)
      for (int x = 0; x < width_; x++)
        at(y, x) = short((at(y, x) * (250 - weight) + in.at(y, x) * weight) >> 8);
  }

private:
  int height_, width_;
  std::unique_ptr<short[]> pixels_;
  std::unique_ptr<short *[]> rows_;
};

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 8, 500, 2500);
  const volatile int height = 96, width = 320;
  Image trail(height, width), spread(height, width);
  unsigned seed = 1, sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    const int y = int(next_random(&seed) % height), x = int(next_random(&seed) % width);
    sum = sum * 31 + trail.at(y, x);
    trail.at(y, x) = 30000;
    spread.dilate(trail);
    trail.blend(spread, pass == run.faulty_pass ? 1 << 20 : 100); // Fault: a product overflows.
  }
  printf("%08x\n", sum);
}
