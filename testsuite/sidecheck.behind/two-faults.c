// SPDX-License-Identifier: GPL-3.0-or-later
// A predicate faults, and so does the code that overtakes it. The program's handler runs once.
// { dg-require native }
// { dg-run pass 0 }
// { dg-run fault 1 }
// { dg-sidecheck "--disable=assign" "helper=always" }
#include <assert.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void on_fault(int signal) {
  _exit(signal + 1);
}

__attribute__((noinline)) static int is_sorted(const int *a, int n) {
  for (int i = 1; i < n; i++)
    if (a[i - 1] > a[i])
      return 0;
  return 1;
}

__attribute__((noipa)) long total(const int *a, int n) {
  assert(is_sorted(a, n)); // { dg-placement behind }
  long sum = 0;
  for (int i = 0; i < n; i++)
    sum = sum * 31 % 1000003 + a[i];
  return sum;
}

int main(int argc, char **argv) {
  static int table[1000];
  signal(SIGSEGV, on_fault);
  printf("%ld\n", total(atoi(argv[argc - 1]) ? NULL : table, 1000));
  return 0;
}
