// SPDX-License-Identifier: GPL-3.0-or-later
// What the tests of `behind` share.
#ifndef SIDECHECK_TESTSUITE_SCENARIO_H
#define SIDECHECK_TESTSUITE_SCENARIO_H

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

// The test's argument, which names the fault to plant.
static const char *scenario = "";

static inline void start(int argc, char **argv) {
  setvbuf(stdout, NULL, _IONBF, 0); // NOLINT(modernize-use-nullptr): C includes this too.
  scenario = argc > 1 ? argv[1] : "";
}

static __attribute__((noipa, unused)) int is(const char *name) {
  return strcmp(scenario, name) == 0;
}

// Hides a value from the optimiser.
static __attribute__((noipa, unused)) int opaque(int value) {
  return value;
}

// Holds from 0 up to a little over 1.5.
#define COSTLY(x) (atan2(sin(x), cos(x)) * cos(x) >= 0)
static inline double input(int is_faulty) {
  return is_faulty ? 2 : 1;
}

#endif
