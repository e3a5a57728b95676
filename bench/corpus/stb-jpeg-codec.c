// SPDX-License-Identifier: GPL-3.0-or-later
// Encodes a picture as JPEG with stb and decodes it again, under ASan.
// on: -O2 -DNDEBUG -g1 -fsanitize=address -lm
// off: -O2 -DNDEBUG -lm
// library: stb
#include "sample-photo.h"

#define STBI_ONLY_JPEG
#define STB_IMAGE_STATIC
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 1, 12, 60);
  volatile int columns = 384, rows = 256;
  struct memory_file jpeg = {malloc(1 << 20), 0};
  unsigned char *original = malloc(columns * rows * 3);
  write_sample_photo(original, columns, rows);
  unsigned sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    int w = columns, h = rows + (pass == run.faulty_pass); // Fault: one row too many.
    jpeg.size = 0;
    stbi_write_jpg_to_func(append_to_file, &jpeg, w, h, 3, original, 85);
    unsigned char *decoded = stbi_load_from_memory(jpeg.bytes, jpeg.size, &w, &h, NULL, 3);
    sum = sum * 31 + jpeg.size + decoded[pass * 997 % (w * h * 3)];
    stbi_image_free(decoded);
  }
  printf("%08x\n", sum);
  free(jpeg.bytes), free(original);
  return 0;
}
