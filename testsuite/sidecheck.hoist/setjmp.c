// SPDX-License-Identifier: GPL-3.0-or-later
// The values of a variable that is live at a setjmp share one place, so a guard may not read one
// that the next has replaced.
// { dg-run pass replaced 1001 }
// { dg-run fault replaced 1002 }
// { dg-run pass current 1000 }
// { dg-run fault current 1001 }
#include "../lib/kernels.h"

#include <setjmp.h>

static jmp_buf recovery;

KERNEL int checked(int n) {
  if (n < 0)
    longjmp(recovery, 1);
  return n;
}

KERNEL int replaced(int *cells, int n, int size) {
  if (size > 5)
    n = checked(n);
  checked(0);
  int last = n - 1;
  n = cells[0];
  checked(0);
  for (int i = 0; i < last; i++) {
    assert(i < size); // { dg-placement main }
    cells[i]++;
  }
  if (setjmp(recovery))
    return n;
  return checked(1);
}

KERNEL int current(int *cells, int n, int size) {
  if (size > 5)
    n = checked(n);
  checked(0);
  for (int i = 0; i < n; i++) {
    assert(i < size); // { dg-placement hoisted }
    cells[i]++;
  }
  if (setjmp(recovery))
    return n;
  return checked(1);
}

int main(int argc, char **argv) {
  start(argv);
  show((is_case("replaced") ? replaced : current)(ints(1000), number(1), 1000));
}
