// SPDX-License-Identifier: GPL-3.0-or-later
// Calls every function. The argument names the one whose check is to fail.
#include "library.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

enum { SIZE = 50000 };

static int cells[SIZE], indices[SIZE];
static double angles[SIZE], out[SIZE];
static jmp_buf end;

__attribute__((noipa)) static void leave(void) {
  longjmp(end, 1);
}

__attribute__((noipa)) static void one_by_one(double *angles, long count) {
  for (long i = 0; i < count; i++)
    if (angles[i] != 0) {
      assert(COSTLY(angles[i]));
      angles[i] /= 2;
    }
}

int main(int argc, char **argv) {
  const char *fault = argc > 1 ? argv[1] : "";
  setvbuf(stdout, NULL, _IONBF, 0);
  if (setjmp(end))
    return puts("done") < 0;

  indices[SIZE / 2] = strcmp(fault, "gather") == 0 ? SIZE : 7;
  printf("%ld\n", gather(cells, SIZE, indices, SIZE));
  angles[SIZE / 2] = strcmp(fault, "in_strips") == 0 ? 2 : 1;
  in_strips(angles, SIZE);
  angles[SIZE / 3] = strcmp(fault, "one_by_one") == 0 ? 2 : 1;
  one_by_one(angles, SIZE);
  printf("%g\n", angles[SIZE / 2]);
  printf("%g\n", by_value(strcmp(fault, "by_value") == 0 ? 2 : 1, out, SIZE));
  cells[SIZE - 1] = strcmp(fault, "sent_early") == 0;
  sent_early(cells, SIZE, out, SIZE);
  printf("%g\n", out[0]);
  const struct node last = {NULL, -(strcmp(fault, "in_place") == 0)}, first = {&last, 1};
  in_place(&first, out, SIZE);
  printf("%g\n", out[0]);
  leave();
}
