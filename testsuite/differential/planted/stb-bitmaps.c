// SPDX-License-Identifier: GPL-3.0-or-later
// stb's BMP and TGA codecs, and its conversions between numbers of channels.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#include <stb/stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb/stb_image_write.h>

#include "picture.h"

unsigned long workload(void) {
  unsigned long hash = 0;
  for (int count = 1; count <= 4; count++) {
    ROUND_TRIP(hash, count, 5 - count,
               stbi_write_bmp_to_func(append, &file, WIDTH, HEIGHT, channels, pixels));
    stbi_write_tga_with_rle = count % 2;
    ROUND_TRIP(hash, count, 1 + count % 4,
               stbi_write_tga_to_func(append, &file, WIDTH, HEIGHT, channels, pixels));
  }
  return hash;
}
