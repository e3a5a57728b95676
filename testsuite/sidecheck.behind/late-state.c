// SPDX-License-Identifier: GPL-3.0-or-later
// What a failure prints must not show the stores that overtook it: not through an atexit handler,
// and not through a reporter of the user's whose name resembles the C library's.
// { dg-run pass 0 0 }
// { dg-run pass 1 0 }
// { dg-run pass 2 0 }
// { dg-run fault 0 1 }
// { dg-run fault 1 1 }
// { dg-run fault 2 1 }
// { dg-sidecheck "--disable=assign --handler=exit" "helper=always" helper }
// { dg-sidecheck "" "helper=always" }
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum { size = 20000 };
static int table[size], weights[size], progress;

static void say_progress(void) {
  printf("progress %d\n", progress);
}

__attribute__((noinline, noreturn)) static void __assert_report(void) {
  fprintf(stderr, "unsorted at %d\n", progress);
  abort();
}

__attribute__((noinline)) static int is_sorted(const int *a, int n) {
  for (int i = 1; i < n; i++)
    if (a[i - 1] > a[i])
      return 0;
  return 1;
}

__attribute__((noinline)) static int is_sorted_or_exit(const int *a, int n) {
  for (int i = 1; i < n; i++)
    if (a[i - 1] > a[i])
      exit(2);
  return n > 0;
}

static inline long work(int n) {
  long sum = 0;
  for (int i = 0; i < n; i++, progress++)
    sum = sum * 31 % 1000003 + weights[i];
  return sum;
}

__attribute__((noinline)) long by_exit(int n) {
  if (!is_sorted(table, n)) // { dg-placement behind }
    exit(2);
  return work(n);
}

__attribute__((noinline)) long by_nested_exit(int n) {
  assert(is_sorted_or_exit(table, n));
  return work(n);
}

__attribute__((noinline)) long by_own_reporter(int n) {
  if (!is_sorted(table, n))
    __assert_report();
  return work(n);
}

int main(int argc, char **argv) {
  long (*const ways[])(int) = {by_exit, by_nested_exit, by_own_reporter};
  for (int i = 0; i < size; i++)
    table[i] = weights[i] = i;
  table[size - 5] *= !atoi(argv[2]);
  atexit(say_progress);
  printf("%ld\n", ways[atoi(argv[1])](size - argc));
  return 0;
}
