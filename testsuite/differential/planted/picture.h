// SPDX-License-Identifier: GPL-3.0-or-later
// A small picture for stb's codecs to work on, and a buffer for what they write.
#pragma once

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 52, HEIGHT = 36 };

struct file {
  unsigned char *bytes;
  int size;
};

static inline unsigned char *new_picture(int channels) {
  unsigned char *pixels = malloc(WIDTH * HEIGHT * channels);
  for (int i = 0; i < WIDTH * HEIGHT * channels; i++)
    pixels[i] = (unsigned char)(i % 29 * (i / (WIDTH * channels)) + i % channels * 40);
  return pixels;
}

static inline void append(void *context, void *bytes, int size) {
  struct file *file = context;
  memcpy(file->bytes + file->size, bytes, size);
  file->size += size;
}

// Frees BYTES, and returns a hash of them.
static inline unsigned long consume(void *bytes, long size) {
  unsigned long hash = 0;
  for (long i = 0; i < size; i++)
    hash = hash * 31 + ((unsigned char *)bytes)[i];
  free(bytes);
  return hash;
}

// Writes a picture with WRITE, an expression in `file`, `pixels` and `channels`, and reads it back.
#define ROUND_TRIP(hash, written_channels, read_channels, write)                                   \
  do {                                                                                             \
    const int channels = written_channels;                                                         \
    unsigned char *pixels = new_picture(channels);                                                 \
    struct file file = {malloc(WIDTH * HEIGHT * 5 + 1000), 0};                                     \
    write;                                                                                         \
    int width, height, stored;                                                                     \
    file.bytes = realloc(file.bytes, file.size);                                                   \
    void *read =                                                                                   \
        stbi_load_from_memory(file.bytes, file.size, &width, &height, &stored, read_channels);     \
    (hash) += consume(read, (long)width * height * (read_channels));                               \
    free(file.bytes), free(pixels);                                                                \
  } while (0)
