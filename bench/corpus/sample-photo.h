// SPDX-License-Identifier: GPL-3.0-or-later
// A picture for the programs that need one: gradients, discs with sharp edges, and a little noise.
#ifndef SIDECHECK_SAMPLE_PHOTO_H
#define SIDECHECK_SAMPLE_PHOTO_H

#include "../suite/suite.h"

// Writes three bytes for each pixel.
static inline void write_sample_photo(unsigned char *pixels, int width, int height) {
  unsigned seed = width;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      int dx = x % 64 - 32, dy = y % 48 - 24, disc = dx * dx + dy * dy < 300 ? 70 : 0;
      *pixels++ = 160 * x / width + disc + next_random(&seed) % 6;
      *pixels++ = 160 * y / height + disc + next_random(&seed) % 6;
      *pixels++ = 200 - 2 * disc + next_random(&seed) % 6;
    }
}

// A file in memory, and the callback by which stb's encoders append to it.
struct memory_file {
  unsigned char *bytes;
  int size;
};

static inline void append_to_file(void *context, void *bytes, int count) {
  struct memory_file *file = (struct memory_file *)context;
  memcpy(file->bytes + file->size, bytes, count);
  file->size += count;
}

#endif
