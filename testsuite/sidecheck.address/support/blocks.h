// SPDX-License-Identifier: GPL-3.0-or-later
// For tests under AddressSanitizer, run as `program KERNEL [NUMBER] [FLAW]`. The flaw is planted in
// the block that flawed() returns.
#pragma once

#include "../../lib/kernels.h"

#include <sanitizer/asan_interface.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier, misc-definitions-in-headers)
const char *__asan_default_options(void) {
  return "detect_leaks=0:halt_on_error=0:detect_stack_use_after_return=1";
}

UNSANITIZED KERNEL static void *block(long bytes) {
  unsigned char *first = (unsigned char *)malloc(bytes);
  for (long i = 0; i < bytes; i++)
    first[i] = (unsigned char)(i % 61 + 1);
  return first;
}

static inline int has_flaw(const char *name) {
  char **last = arguments;
  while (last[1])
    last++;
  return strcmp(*last, name) == 0;
}

// `short` lacks its last byte, `late` its first eight, and `hole` eight in the middle.
KERNEL static void *flawed(long bytes) {
  if (has_flaw("late"))
    return (char *)block(bytes - 8) - 8;
  char *first = (char *)block(bytes - has_flaw("short"));
  if (has_flaw("hole"))
    __asan_poison_memory_region(first + bytes / 16 * 8, 8);
  if (has_flaw("freed"))
    free(first);
  return first; // NOLINT(clang-analyzer-unix.Malloc)
}
