// SPDX-License-Identifier: GPL-3.0-or-later
// stb's resampling filters.
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_STATIC
#include <stb/stb_image_resize.h>

#include "picture.h"

unsigned long workload(void) {
  unsigned long hash = 0;
  for (int channels = 1; channels <= 5; channels++) {
    const int width = 17 * channels, height = 70 - 11 * channels;
    unsigned char *pixels = new_picture(channels), *resized = malloc(width * height * channels);
    stbir_resize_uint8(pixels, WIDTH, HEIGHT, 0, resized, width, height, 0, channels);
    hash += consume(resized, width * height * channels);
    free(pixels);
  }
  return hash;
}
