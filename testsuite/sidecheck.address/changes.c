// SPDX-License-Identifier: GPL-3.0-or-later
// What may free or poison memory, or end a scope, keeps the tests that come after it.
// { dg-require native }
// { dg-options "-O2 -g -fsanitize=address -pthread -Wno-dangling-pointer" }
#include "support/blocks.h"

#include <pthread.h>

// { dg-run pass freeing 100 }
// { dg-run fault freeing 50 }
KERNEL long freeing(int *data, void *victim, long count, long when) {
  long total = 0;
  for (long i = 0; i < count; i++) {
    total += data[i]; // { dg-placement main "freed or poisoned by the call on line 16" }
    if (i == when)
      free(victim);
  }
  return total;
}

__attribute__((noinline)) static void retire(int *cell) {
  __asan_poison_memory_region(cell, 8);
}

// { dg-run pass poisoning 100 }
// { dg-run fault poisoning 50 }
KERNEL long poisoning(int *data, long count, long when) {
  long total = 0;
  for (long i = 0; i < count; i++) {
    total += data[i]; // { dg-placement main "freed or poisoned" }
    if (i == when)
      retire(data + 60);
  }
  return total;
}

const int *latest;

// Another variable's scope is no obstacle.
// { dg-run pass other_scope 1000 }
// { dg-run fault other_scope 1000 hole }
KERNEL long other_scope(const int *data, long count) {
  long total = 0;
  for (long i = 0; i < count; i++) {
    int cells[2];
    latest = cells;
    total += data[i]; // { dg-placement hoisted }
  }
  return total;
}

// { dg-run pass own_scope 1 }
// { dg-run fault own_scope 100 }
KERNEL long own_scope(const int *data, long count) {
  long total = 0;
  for (int pass = 0; pass<2; pass++, data = count> 1 ? latest : data)
    for (long i = 0; i < count; i++) {
      {
        int cells[100] = {pass};
        latest = cells;
      }
      total += data[i]; // { dg-placement hoisted }
    }
  return total;
}

// { dg-run pass returned 0 }
// { dg-run fault returned 1 }
KERNEL static void leave_address(void) {
  int cells[100] = {1};
  latest = cells; // NOLINT(clang-analyzer-core.StackAddressEscape)
}

KERNEL long returned(const int *data) {
  long total = 0;
  for (long i = 0; i < 100; i++)
    total += data[i]; // { dg-placement hoisted }
  return total;
}

static volatile int turn;

static void *free_in_turn(void *victim) {
  while (turn != 1)
    ;
  free(victim);
  turn = 2;
  return NULL;
}

// { dg-run pass waiting 100 }
// { dg-run fault waiting 50 }
KERNEL long waiting(const int *data, long count, long when) {
  long total = 0;
  for (long i = 0; i < count; i++) {
    total += data[i]; // { dg-placement main "freed or poisoned" }
    if (i == when)
      for (turn = 1; turn != 2;)
        ;
  }
  return total;
}

int main(int argc, char **argv) {
  start(argv);
  long n = number(1);
  int *data = block(400);
  if (is_case("freeing"))
    show(freeing(data, data, 100, n));
  if (is_case("poisoning"))
    show(poisoning(data, 100, n));
  if (is_case("other_scope"))
    show(other_scope(flawed(4 * n), n));
  if (is_case("own_scope"))
    show(own_scope(data, n));
  if (is_case("returned")) {
    leave_address();
    show(returned(n ? latest : data));
  }
  if (is_case("waiting")) {
    pthread_t other;
    if (n < 100)
      pthread_create(&other, NULL, free_in_turn, data);
    show(waiting(data, 100, n));
  }
}
