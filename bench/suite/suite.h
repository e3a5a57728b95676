// SPDX-License-Identifier: GPL-3.0-or-later
// The command line of every C and C++ program in the suite: PROGRAM [test|train|ref [fault]].
#ifndef SIDECHECK_SUITE_H
#define SIDECHECK_SUITE_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct run {
  int passes;
  int faulty_pass; // -1 unless a fault was asked for.
};

// Takes the number of passes for each size.
static inline struct run parse_run(int argc, char **argv, int test, int train, int ref) {
  const char *size = argc > 1 ? argv[1] : "ref";
  struct run run = {0, -1};
  if (strcmp(size, "test") == 0)
    run.passes = test;
  else if (strcmp(size, "train") == 0)
    run.passes = train;
  else if (strcmp(size, "ref") == 0)
    run.passes = ref;
  if (run.passes == 0 || argc > 3 || (argc == 3 && strcmp(argv[2], "fault") != 0)) {
    fprintf(stderr, "usage: %s [test|train|ref [fault]]\n", argv[0]);
    exit(64);
  }
  if (argc == 3)
    run.faulty_pass = run.passes * 3 / 4;
  return run;
}

// A pseudo-random number below 2^24, the same with every compiler and C library.
static inline unsigned next_random(unsigned *seed) {
  *seed = *seed * 1664525 + 1013904223;
  return *seed >> 8;
}

static inline double next_fraction(unsigned *seed) {
  return next_random(seed) / 16777216.;
}

#endif
