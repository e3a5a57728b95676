// SPDX-License-Identifier: GPL-3.0-or-later
// Makes a texture from Perlin noise and compresses it to DXT1 with stb, under the trapping
// sanitizers.
// on: -O2 -fsanitize=bounds,null,integer-divide-by-zero -fsanitize-undefined-trap-on-error -lm
// off: -O2 -DNDEBUG -lm
// shape: loops
// library: stb
#include "suite.h"

#define STB_DXT_IMPLEMENTATION
#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_dxt.h>
#include <stb/stb_perlin.h>

static void paint(int side, unsigned char (*texture)[side][side][4], float time) {
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++) {
      int level = 128 + 100 * stb_perlin_noise3(x / 8.f, y / 8.f, time, 0, 0, 0);
      for (int c = 0; c < 4; c++)
        (*texture)[y][x][c] = c == 3 ? 255 : level * (c + 2) / 4;
    }
}

static unsigned compress(int side, unsigned char (*texture)[side][side][4], int rows) {
  unsigned sum = 0;
  for (int top = 0; top < rows; top += 4)
    for (int left = 0; left < side; left += 4) {
      unsigned char pixels[16][4], block[8];
      for (int i = 0; i < 16; i++)
        for (int c = 0; c < 4; c++)
          pixels[i][c] = (*texture)[top + i / 4][left + i % 4][c];
      stb_compress_dxt_block(block, pixels[0], 0, STB_DXT_HIGHQUAL);
      for (int i = 0; i < 8; i++)
        sum = sum * 31 + block[i];
    }
  return sum;
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 2, 30, 150);
  volatile int texture_side = 128;
  int side = texture_side;
  unsigned sum = 0;
  unsigned char(*texture)[side][side][4] = malloc(sizeof *texture);
  for (int frame = 0; frame < run.passes; frame++) {
    paint(side, texture, frame / 16.f);
    sum += compress(side, texture, side + (frame == run.faulty_pass)); // Fault: one row too many.
  }
  printf("%08x\n", sum);
  free(texture);
  return 0;
}
