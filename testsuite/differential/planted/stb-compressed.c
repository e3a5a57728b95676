// SPDX-License-Identifier: GPL-3.0-or-later
// stb's PNG and JPEG codecs.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_SIMD
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#include <stb/stb_image.h>
// The compressor's thousands of hash chains would draw nearly all the faults, so they bypass the
// wrapper.
void *__real_realloc(void *start, size_t size); // NOLINT(bugprone-reserved-identifier)
#define STBIW_REALLOC __real_realloc
#define STBIW_MALLOC malloc
#define STBIW_FREE free
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb/stb_image_write.h>

#include "picture.h"

unsigned long workload(void) {
  unsigned long hash = 0;
  for (int count = 1; count <= 4; count++) {
    stbi_write_force_png_filter = count;
    ROUND_TRIP(hash, count, 5 - count,
               stbi_write_png_to_func(append, &file, WIDTH, HEIGHT, channels, pixels, 0));
    ROUND_TRIP(hash, 3, count,
               stbi_write_jpg_to_func(append, &file, WIDTH, HEIGHT, channels, pixels, 24 * count));
  }
  return hash;
}
