// SPDX-License-Identifier: GPL-3.0-or-later
// For C and C++ tests that hold several loops. The first argument names the one to run, and the
// others are numbers. However the program ends, it prints a digest of its arrays, so that the
// stores made up to a failure are compared with the plain build's too.
#pragma once

#include <assert.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Compiled with no knowledge of its callers.
#define KERNEL __attribute__((noipa))

// Sets the scene, and so adds nothing to the count of a sanitizer's checks.
#define UNSANITIZED __attribute__((no_sanitize("address", "undefined")))

struct vector {
  int *data;
  long size;
};

enum { arena_size = 1 << 18, padding = 64 };

static int arena[arena_size];
static long arena_used;
static char **arguments;

UNSANITIZED static void print_digest(void) {
  unsigned digest = 0;
  for (long i = 0; i < arena_used + padding; i++)
    digest = digest * 31 + arena[i];
  printf("digest %08x\n", digest);
  fflush(stdout);
}

static void print_digest_and_die(int number) {
  print_digest();
  signal(number, SIG_DFL);
  raise(number);
}

static inline void start(char **argv) {
  arguments = argv;
  atexit(print_digest);
  signal(SIGABRT, print_digest_and_die);
  signal(SIGILL, print_digest_and_die);
  signal(SIGTRAP, print_digest_and_die);
}

UNSANITIZED static inline int is_case(const char *name) {
  return strcmp(arguments[1], name) == 0;
}

// Counts from 1.
UNSANITIZED static inline long number(int position) {
  return strtol(arguments[1 + position], NULL, 0); // NOLINT(modernize-use-nullptr): also C.
}

// COUNT scattered values in [0, LIMIT). A lost check meets padding on either side, not a crash.
KERNEL UNSANITIZED static int *ints_below(long count, int limit) {
  int *first = arena + arena_used + padding;
  arena_used += padding + count;
  for (long i = 0; i < count; i++)
    first[i] = (int)((unsigned long)(i * 7919 + arena_used) % limit);
  return first;
}

static inline int *ints(long count) {
  return ints_below(count, 101);
}

static inline struct vector *vector_of(long size) {
  static struct vector pool[8];
  static int used;
  pool[used].data = ints(size);
  pool[used].size = size;
  return &pool[used++];
}

static inline void show(long result) {
  printf("%ld\n", result);
}

// A macro, so that each check is reported at the line that uses it.
#define AT(v, i) (*(assert((i) >= 0 && (i) < (v)->size), &(v)->data[i]))
