// SPDX-License-Identifier: GPL-3.0-or-later
// Memory that the helper reads in place is not written until the job is joined. Each function ends
// by spoiling the table if it was good and by mending it if it was not, so a join that comes too
// late shows as a false report or as a lost one.
// { dg-options "-O2" }
// { dg-options "-O3 -g -no-pie" }
// { dg-run pass }
// { dg-run fault store }
// { dg-run fault alias }
// { dg-run fault loop }
// { dg-run fault falling }
// { dg-run fault memset }
// { dg-run fault callee }
// { dg-run fault global }
// { dg-run fault retyped }
// { dg-run fault called }
// { dg-run fault previous }
// { dg-run fault scope }
// { dg-run fault thread }
// { dg-run fault arena }
// { dg-run fault low }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=always" helper }
#include "support/scenario.h"

enum { SIZE = 200000 };

static inline int all_zero(const int *table, long size) {
  for (long i = 0; i < size; i++)
    if (table[i] != 0)
      return 0;
  return 1;
}

static NOINLINE int all_zero_by_call(const int *table, long size) {
  return all_zero(table, size);
}

static NOINLINE void flip(int *cell) {
  *cell = !*cell;
}

static int *remembered;
static NOINLINE void flip_remembered(void) {
  *remembered = !*remembered;
}

NOINLINE void by_store(int *table, long size) {
  assert(all_zero(table, size)); // { dg-placement behind }
  table[size - 1] = !table[size - 1];
}

NOINLINE void by_alias(const int *table, long size, int *cell) {
  assert(all_zero(table, size)); // { dg-placement behind "tests for overlap" }
  *cell = !*cell;
}

NOINLINE void by_loop(const int *table, long size, int *cells, long count) {
  assert(all_zero(table, size)); // { dg-placement behind "tests for overlap" }
  for (long i = 0; i < count; i++)
    cells[i] = !cells[i];
}

NOINLINE void by_falling_loop(const int *table, long size, int *cells, long count) {
  assert(all_zero(table, size)); // { dg-placement behind "tests for overlap" }
  for (long i = count - 1; i >= 0; i--)
    cells[i] = !cells[i];
}

// Without PIE, the address for iteration 0 is below 0.
NOINLINE void by_late_store(const int *table, long size, int *cells, long last, int value) {
  assert(all_zero(table, size)); // { dg-placement behind "tests for overlap" }
  for (long i = 0; i <= last; i++)
    if (i >= last - 1)
      cells[(i - last) * 1000] = value;
}

NOINLINE void by_memset(int *table, long size, long count, int byte) {
  assert(all_zero(table, size)); // { dg-placement behind }
  memset(table + size - 1, byte, count);
}

NOINLINE void by_callee(int *table, long size) {
  assert(all_zero(table, size)); // { dg-placement behind }
  flip(table + size - 1);
}

NOINLINE void by_global(const int *table, long size) {
  assert(all_zero_by_call(table, size)); // { dg-placement behind }
  flip_remembered();
}

// Allocated memory takes the type of whatever is stored in it.
NOINLINE void by_new_type(const int *table, long size, float *cell, float value) {
  assert(all_zero(table, size)); // { dg-placement behind }
  *cell = value;
}

NOINLINE void after_call(int *table, long size) {
  assert(all_zero_by_call(table, size)); // { dg-placement behind }
  table[size - 1] = !table[size - 1];
}

// What is before the pointer now was after it one iteration ago.
NOINLINE void in_next_iteration(int *table, long size, int rounds, int value) {
  for (int *row = table; rounds-- > 0; row += size) {
    row[-1] = value;
    assert(all_zero_by_call(row, size)); // { dg-placement behind }
  }
}

NOINLINE int by_end_of_scope(int last, int size) {
  {
    int table[1000] = {0};
    table[size - 1] = last;
    assert(all_zero(table, size)); // { dg-placement behind }
  }
  int other[1000];
  for (int i = 0; i < 1000; i++)
    other[i] = !last;
  return other[size / 2];
}

static __thread int own_table[SIZE];
NOINLINE void of_thread(long size) {
  assert(all_zero(own_table, size)); // { dg-placement behind }
  own_table[size - 1] = !own_table[size - 1];
}

static int *arena;
static long used;
static NOINLINE __attribute__((malloc)) int *take(long count) {
  used += count;
  return arena + used - count;
}

// The new memory is the table's.
NOINLINE int *by_allocator(const int *table, long size, int value) {
  assert(all_zero(table, size)); // { dg-placement behind }
  used = 0;
  int *fresh = take(size);
  fresh[size - 1] = value;
  return fresh;
}

static int *table_for(const char *name) {
  int *table = calloc(3 * SIZE, sizeof *table);
  table++;
  table[SIZE - 1] = is(name);
  return table;
}

int main(int argc, char **argv) {
  start(argc, argv);
  long size = opaque(SIZE), one = opaque(1);
  by_store(table_for("store"), size);
  int *table = table_for("alias");
  by_alias(table, size, table + size);
  by_alias(table, size, table + size - 1);
  table = table_for("loop");
  by_loop(table, size, table + size, 9 * one);
  by_loop(table, size, table + size - 1, 9 * one);
  table = table_for("falling");
  by_falling_loop(table, size, table + size - 1, 9 * one);
  by_memset(table_for("memset"), size, 4 * one, !is("memset"));
  by_callee(table_for("callee"), size);
  table = table_for("global");
  remembered = table + size - 1;
  by_global(table, size);
  table = table_for("retyped");
  by_new_type(table, size, (float *)(table + size - 1), is("retyped") ? 0 : 1);
  after_call(table_for("called"), size);
  in_next_iteration(table_for("previous"), size, 2 * one, !is("previous"));
  printf("%d\n", by_end_of_scope(is("scope"), opaque(1000)));
  own_table[SIZE - 1] = is("thread");
  of_thread(size);
  arena = table_for("arena");
  printf("%d\n", by_allocator(take(size), size, !is("arena"))[size - 1]);
  static int low_table[SIZE];
  low_table[SIZE - 1] = is("low");
  by_late_store(low_table, size, low_table + size - 1, 10000 * one, !is("low"));
}
