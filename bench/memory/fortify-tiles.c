// SPDX-License-Identifier: GPL-3.0-or-later
// _FORTIFY_SOURCE=3 over a nest: each row of each 8x8 tile is copied, or cleared, into a frame
// whose size is known only at run time.
// on: -O2 -D_FORTIFY_SOURCE=3
// off: -O2 -U_FORTIFY_SOURCE
// target: 1.30
#include "../suite/suite.h"

enum { side = 8, tile_count = 64 };

__attribute__((noinline)) unsigned draw(size_t room, size_t rows, size_t columns,
                                        const unsigned char *map, const unsigned char *tiles) {
  unsigned char *frame = malloc(room);
  size_t stride = columns * side;
  for (size_t row = 0; row < rows; row++)
    for (size_t column = 0; column < columns; column++) {
      size_t tile = map[row * columns + column];
      for (size_t y = 0; y < side; y++) {
        unsigned char *to = frame + (row * side + y) * stride + column * side;
        if (tile == 0)
          memset(to, 0, side);
        else
          memcpy(to, tiles + (tile * side + y) * side, side);
      }
    }
  unsigned sample = frame[map[0] * 311 % room];
  free(frame);
  return sample;
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 80, 6000, 30000);
  volatile size_t rows = 18, columns = 32;
  size_t cells = rows * columns;
  unsigned char *map = malloc(cells), tiles[tile_count * side * side];
  unsigned seed = 1, sum = 0;
  for (size_t i = 0; i < sizeof tiles; i++)
    tiles[i] = next_random(&seed) >> 16;
  for (size_t i = 0; i < cells; i++)
    map[i] = i < cells / 4 ? 0 : next_random(&seed) % tile_count;
  for (int pass = 0; pass < run.passes; pass++) {
    map[0] = pass % tile_count;
    size_t room = cells * side * side - (pass == run.faulty_pass); // Fault: a byte short.
    sum = sum * 31 + draw(room, rows, columns, map, tiles);
  }
  printf("%08x\n", sum);
  free(map);
  return 0;
}
