// SPDX-License-Identifier: GPL-3.0-or-later
// Encodes a picture as PNG with stb and decodes it again, under UBSan.
// on: -O2 -DNDEBUG -fsanitize=undefined -fno-sanitize-recover=all -lm
// off: -O2 -DNDEBUG -lm
// library: stb
#include "sample-photo.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_ONLY_PNG
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 1, 3, 14);
  volatile int width = 256, height = 160;
  unsigned char *photo = malloc(width * height * 3);
  write_sample_photo(photo, width, height);
  struct memory_file file = {malloc(1 << 20), 0};
  unsigned sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    int w = pass == run.faulty_pass ? 1 << 28 : width, h = height; // Fault: the size overflows.
    file.size = 0;
    stbi_write_png_to_func(append_to_file, &file, w, h, 3, photo, 0);
    unsigned char *pixels = stbi_load_from_memory(file.bytes, file.size, &w, &h, NULL, 4);
    sum = sum * 31 + file.size + pixels[pass * 997 % (w * h * 4)];
    stbi_image_free(pixels);
  }
  printf("%08x\n", sum);
  free(file.bytes), free(photo);
  return 0;
}
