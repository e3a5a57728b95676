// SPDX-License-Identifier: GPL-3.0-or-later
// _FORTIFY_SOURCE=3 over a buffer on the stack, at an offset that advances by a step read from a
// table: each byte is escaped by copying a fixed four bytes.
// on: -O2 -D_FORTIFY_SOURCE=3
// off: -O2 -U_FORTIFY_SOURCE
// target: 1.30
#include "../suite/suite.h"

struct escape {
  char text[4];
  unsigned char length;
};

__attribute__((noinline)) unsigned quote(size_t n, const unsigned char *bytes,
                                         const struct escape *escapes) {
  char line[4096];
  size_t end = 0;
  for (size_t i = 0; i < n; i++) {
    const struct escape *escape = &escapes[bytes[i]];
    memcpy(line + end, escape->text, sizeof escape->text);
    end += escape->length & 7;
  }
  return end == 0 ? 0 : end + line[end / 2];
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 400, 40000, 200000);
  volatile size_t length = 500;
  struct escape escapes[256];
  for (int byte = 0; byte < 256; byte++) {
    const char *digits = "0123456789abcdef";
    escapes[byte] = byte >= ' ' && byte <= '~'
                        ? (struct escape){{(char)byte}, 1}
                        : (struct escape){{'\\', 'x', digits[byte / 16], digits[byte % 16]}, 4};
  }
  unsigned char bytes[2048];
  unsigned seed = 1, sum = 0;
  for (size_t i = 0; i < sizeof bytes; i++)
    bytes[i] = next_random(&seed) >> 16;
  for (int pass = 0; pass < run.passes; pass++) {
    size_t n = pass == run.faulty_pass ? sizeof bytes : length; // Fault: the line is too long.
    sum = sum * 31 + quote(n, bytes + pass % (sizeof bytes - n + 1), escapes);
  }
  printf("%08x\n", sum);
  return 0;
}
