// SPDX-License-Identifier: GPL-3.0-or-later
// _FORTIFY_SOURCE=3 turns each small memcpy into a call, because the room left is known only at run
// time.
// on: -O2 -D_FORTIFY_SOURCE=3
// off: -O2 -U_FORTIFY_SOURCE
// target: 1.30
#include "../suite/suite.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((noinline)) unsigned pack(size_t room, size_t n, const uint32_t *key,
                                        const uint64_t *value) {
  unsigned char *page = malloc(room), *at = page;
  for (size_t i = 0; i < n; i++) {
    memcpy(at, &key[i], 4);
    memcpy(at + 4, &value[i], 8);
    at += 12;
  }
  unsigned sample = page[key[0] % room];
  free(page);
  return sample;
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 2000, 40000, 200000);
  volatile size_t records = 1000;
  static uint32_t key[1000];
  static uint64_t value[1000];
  unsigned sum = 0;
  for (int i = 0; i < 1000; i++)
    key[i] = i * 7, value[i] = i * 0x123456789;
  for (int pass = 0; pass < run.passes; pass++) {
    key[0] = pass;
    // Fault: a byte short.
    sum = sum * 31 + pack(records * 12 - (pass == run.faulty_pass), records, key, value);
  }
  printf("%08x\n", sum);
  return 0;
}
