// SPDX-License-Identifier: GPL-3.0-or-later
// A parser whose cursor lives in memory: each read checks the room that is left, and advances.
// on: -O3
// off: -O3 -DNDEBUG
// target: 1.15
#include "../suite/suite.h"

#include <cassert>
#include <cstdint>
#include <cstdio>
#include <vector>

class Reader {
  const uint16_t *data_;
  size_t size_, at_ = 0;

public:
  Reader(const uint16_t *data, size_t size) : data_(data), size_(size) {}
  uint16_t next() {
    assert(at_ < size_);
    return __builtin_bswap16(data_[at_++]);
  }
};

struct Point {
  int32_t x, y;
};

__attribute__((noipa)) void read_outline(Reader &reader, Point *points) {
  for (size_t count = reader.next(), i = 0; i < count; i++) {
    points[i].x = reader.next();
    points[i].y = reader.next();
  }
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 1000, 20000, 100000);
  std::vector<uint16_t> file;
  unsigned seed = 1, sum = 0;
  for (int glyph = 0; glyph < 50; glyph++) {
    file.push_back(__builtin_bswap16(100 + glyph));
    for (int i = 0; i < 2 * (100 + glyph); i++)
      file.push_back((seed = seed * 1664525 + 1013904223) >> 16);
  }
  std::vector<Point> points(256);
  for (int pass = 0; pass < run.passes; pass++) {
    // Fault: the file is a word short.
    Reader reader(file.data(), file.size() - (pass == run.faulty_pass));
    for (int glyph = 0; glyph < 50; glyph++)
      read_outline(reader, points.data()), sum = sum * 31 + points[pass % 100].x;
  }
  std::printf("%08x\n", sum);
}
