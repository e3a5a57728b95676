// SPDX-License-Identifier: GPL-3.0-or-later
// Compresses a text with zlib and expands it again, under ASan.
// on: -O2 -g1 -fsanitize=address
// off: -O2
// library: zlib
// gcc-sources: zlib adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c
#include "../suite/sample-text.h"

#include <zlib.h>

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 1, 4, 20);
  const uLong length = 150000, room = compressBound(length);
  unsigned seed = 1;
  Bytef *text = malloc(length), *packed = malloc(room);
  write_sample_text((char *)text, (long)length, &seed);
  uLong sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    uLongf packed_length = room, unpacked_length = length;
    compress2(packed, &packed_length, text, length, Z_DEFAULT_COMPRESSION);
    Bytef *out = text + (pass == run.faulty_pass); // Fault: the buffer is a byte short.
    uncompress(out, &unpacked_length, packed, packed_length);
    sum = crc32(sum, text, unpacked_length) + packed_length;
  }
  printf("%08lx\n", sum);
  free(text), free(packed);
  return 0;
}
