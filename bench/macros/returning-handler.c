// SPDX-License-Identifier: GPL-3.0-or-later
// A library's own macro. Its handler is replaceable, not marked cold, and may return, so a failure
// rejoins the loop.
// on: -O3 -DCHECKED
// off: -O3
// target: 1.15
#include "../suite/suite.h"

#include <stdio.h>
#include <stdlib.h>

static int default_handler(const char *condition, int line) {
  return fprintf(stderr, "line %d: %s\n", line, condition), 1;
}
int (*solver_handler)(const char *, int) = default_handler;
__attribute__((noipa)) int solver_assert_failed(const char *condition, const char *file, int line) {
  return solver_handler(condition, line);
}

#ifdef CHECKED
#define SOLVER_ASSERT(c) ((void)(!!(c) || (solver_assert_failed(#c, __FILE__, __LINE__), 0)))
#else
#define SOLVER_ASSERT(c) ((void)0)
#endif

struct floats {
  float *data;
  int count;
};
static inline float *at(struct floats *a, int i) {
  SOLVER_ASSERT(0 <= i && i < a->count);
  return a->data + i;
}

__attribute__((noinline)) void integrate(struct floats *position, struct floats *speed,
                                         struct floats *force, int n, float h) {
  for (int i = 0; i < n; i++) {
    *at(speed, i) = 0.999f * *at(speed, i) + h * *at(force, i);
    *at(position, i) += h * *at(speed, i);
  }
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 4000, 80000, 400000);
  volatile int bodies = 1500;
  struct floats a[3];
  for (int k = 0; k < 3; k++)
    a[k] = (struct floats){calloc(bodies + 8, sizeof(float)), bodies};
  for (int i = 0; i < bodies; i++)
    a[2].data[i] = 1 + i % 5;
  // Fault: one body too many.
  for (int step = 0; step < run.passes; step++)
    integrate(&a[0], &a[1], &a[2], bodies + (step == run.faulty_pass), 1e-3f);
  printf("%.1f\n", a[0].data[7]);
  return 0;
}
