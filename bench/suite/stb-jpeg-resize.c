// SPDX-License-Identifier: GPL-3.0-or-later
// Decodes a JPEG made in memory and enlarges it with stb, under its asserts and the trapping
// sanitizers.
// on: -O2 -fsanitize=bounds,null,integer-divide-by-zero -fsanitize-undefined-trap-on-error -lm
// off: -O2 -DNDEBUG -lm
// shape: loops
// library: stb
// target: 1.15
#include "suite.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_ONLY_JPEG
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>
#include <stdio.h>

struct file {
  unsigned char *bytes;
  int size;
};

static void append(void *context, void *bytes, int count) {
  struct file *file = context;
  memcpy(file->bytes + file->size, bytes, count);
  file->size += count;
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 2, 8, 30);
  volatile int width = 384, height = 256;
  int w = width, h = height, channels, big_w = w * 5 / 4, big_h = h * 5 / 4;
  unsigned seed = w, sum = 0;
  unsigned char *photo = malloc(w * h * 3), *big = malloc(big_w * big_h * 3);
  for (int i = 0; i < w * h * 3; i++)
    photo[i] = i / 3 % w / 4 + i / 3 / w / 3 + ((seed = seed * 1664525 + 1013904223) >> 26);
  struct file file = {malloc(1 << 20), 0};
  stbi_write_jpg_to_func(append, &file, w, h, 3, photo, 92);
  for (int pass = 0; pass < run.passes; pass++) {
    unsigned char *pixels = stbi_load_from_memory(file.bytes, file.size, &w, &h, &channels, 3);
    int alpha =
        pass == run.faulty_pass ? 3 : STBIR_ALPHA_CHANNEL_NONE; // Fault: alpha in an RGB image.
    stbir_resize_uint8_generic(pixels, w, h, 0, big, big_w, big_h, 0, 3, alpha, 0, STBIR_EDGE_CLAMP,
                               STBIR_FILTER_DEFAULT, STBIR_COLORSPACE_LINEAR, NULL);
    for (int i = pass; i < big_w * big_h * 3; i += 97)
      sum = sum * 31 + big[i];
    stbi_image_free(pixels);
  }
  printf("%08x\n", sum);
  free(file.bytes), free(photo), free(big);
  return 0;
}
