// SPDX-License-Identifier: GPL-3.0-or-later
// A fortified memcpy may abort, so a guard may not load a bound that only follows it.
// { dg-options "-O2 -D_FORTIFY_SOURCE=2" }
// { dg-run pass 8 }
// { dg-run fault 20 }
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct list {
  int size;
};

__attribute__((noipa)) long sum(const struct list *restrict list, const char *restrict text,
                                int bytes, int n) {
  long total = 0;
  char buffer[8];
  for (int i = 0; i < n; i++) {
    memcpy(buffer, text + i, bytes);
    assert(i < list->size);
    assert(i + 1 < list->size);
    assert(i + 2 < list->size);
    assert(i + 3 < list->size);
    total += buffer[i & 7];
  }
  return total;
}

int main(int argc, char **argv) {
  static const char text[4000] = "some text";
  static const struct list list = {200};
  int bytes = atoi(argv[argc - 1]);
  printf("%ld\n", sum(bytes > 8 ? NULL : &list, text, bytes, 100));
}
