// SPDX-License-Identifier: GPL-3.0-or-later
// LeakSanitizer takes the variables that are in scope at `exit` for roots.
// { dg-require native }
// { dg-options "-O2 -g -fsanitize=address" }
#include "../lib/kernels.h"

struct Buffer {
  char *bytes;
  long size;
  void allocate(long wanted) { bytes = (char *)malloc(size = wanted); } // { dg-placement proved }
};

// No stale copy of a pointer must hide a leak.
KERNEL UNSANITIZED static void wipe_stack_and_exit() {
  volatile long words[2000];
  for (volatile long &word : words)
    word = 0;
  exit(0);
}

// { dg-run pass held }
KERNEL void held(long size) {
  Buffer buffer;
  buffer.allocate(size);
  wipe_stack_and_exit();
}

// { dg-run fault dropped }
KERNEL long dropped(long size) {
  Buffer buffer;
  buffer.allocate(size);
  return buffer.size;
}

int main(int /*argc*/, char **argv) {
  start(argv);
  if (is_case("held"))
    held(100);
  show(dropped(100));
  wipe_stack_and_exit();
}
