// SPDX-License-Identifier: GPL-3.0-or-later
// Renders the glyphs of DejaVu Sans at several sizes with stb_truetype, under UBSan.
// on: -O2 -DNDEBUG -fsanitize=undefined -fno-sanitize-recover=all -lm
// off: -O2 -DNDEBUG -lm
// library: stb
#include "../suite/suite.h"

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <stb/stb_truetype.h>

static const char font_path[] = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
enum { font_room = 1 << 21 };

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 4, 60, 300);
  FILE *file = fopen(font_path, "rb");
  if (!file) {
    perror(font_path);
    return 1;
  }
  unsigned char *bytes = malloc(font_room);
  stbtt_fontinfo font;
  if (fread(bytes, 1, font_room, file) == 0 || !stbtt_InitFont(&font, bytes, 0))
    abort();
  fclose(file);
  unsigned sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    float pixels =
        pass == run.faulty_pass ? 1e6F : 16 + pass % 5 * 12; // Fault: the area overflows.
    float scale = stbtt_ScaleForPixelHeight(&font, pixels);
    for (int letter = '!'; letter <= '~'; letter++) {
      int w, h;
      unsigned char *glyph = stbtt_GetCodepointBitmap(&font, 0, scale, letter, &w, &h, NULL, NULL);
      sum = sum * 31 + w + glyph[w * h / 2];
      stbtt_FreeBitmap(glyph, NULL);
    }
  }
  printf("%08x\n", sum);
  free(bytes);
  return 0;
}
