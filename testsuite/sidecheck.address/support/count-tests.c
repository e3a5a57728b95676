// SPDX-License-Identifier: GPL-3.0-or-later
// Stands in for libasan's out-of-line tests, and prints how many a program has called.
#include <stdio.h>

static unsigned long tests;

#define COUNT(size)                                                                                \
  void __asan_load##size(void) {                                                                   \
    tests++;                                                                                       \
  }                                                                                                \
  void __asan_store##size(void) {                                                                  \
    tests++;                                                                                       \
  }

COUNT(1)
COUNT(2)
COUNT(4)
COUNT(8)
COUNT(16)
COUNT(N)

__attribute__((destructor)) static void print_tests(void) {
  fprintf(stderr, "%lu\n", tests);
}
