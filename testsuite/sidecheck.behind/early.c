// SPDX-License-Identifier: GPL-3.0-or-later
// A job is sent before its check's own position, if the check is certain to be reached from there
// and nothing on the way writes what it reads.
// { dg-options "-O2" }
// { dg-options "-O3 -g" }
// { dg-run pass }
// { dg-run pass skipped }
// { dg-run fault table }
// { dg-run fault apart }
// { dg-run fault spoilt }
// { dg-run fault resized }
// { dg-run fault guard }
// { dg-run fault round }
// { dg-run fault between }
// { dg-run fault crash }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign,minimize,speculate" "helper=always" helper }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=always" helper }
// { dg-sidecheck "" }
#include "support/scenario.h"

enum { SIZE = 50000 };

struct table {
  int *cells;
  long size;
};

static inline int all_zero(const int *cells, long size) {
  for (long i = 0; i < size; i++)
    if (cells[i] != 0)
      return 0;
  return 1;
}

static inline void work(double *out, long count) {
  for (long i = 0; i < count; i++)
    out[i] = out[i] * .5 + 1;
}

// The two loads that give the operands come after the work, too.
NOINLINE void after_work(const struct table *table, double *out, long count) {
  work(out, count);
  assert(all_zero(table->cells, table->size)); // { dg-placement behind "sent early" }
}

NOINLINE void after_stores(const int *cells, long size, int *out, long count) {
  for (long i = 0; i < count; i++)
    out[i] = !out[i];
  assert(all_zero(cells, size)); // { dg-placement behind "sent early" }
}

NOINLINE void after_resizing(struct table *table, long *sizes, long count) {
  for (long i = 0; i < count; i++)
    sizes[i] += i - 1;
  assert(all_zero(table->cells, table->size)); // { dg-placement behind "^(?!.*early)" }
}

NOINLINE void guarded(const int *cells, long size, double *out, long count) {
  work(out, count);
  assert(cells && all_zero(cells, size)); // { dg-placement behind } { dg-placement main }
}

NOINLINE void in_rounds(int *cells, long size, double *out, long count, int faulty_round) {
  for (int round = 0; round < 100; round++) {
    cells[size - 1] = round == faulty_round;
    work(out, count);
    assert(all_zero(cells, size)); // { dg-placement behind "sent early" }
    printf("%d ", round);
  }
}

NOINLINE void unless_found(const int *cells, long size, const double *keys, long count) {
  for (long i = 0; i < count; i++)
    if (keys[i] > 0)
      return;
  assert(all_zero(cells, size)); // { dg-placement behind "^(?!.*early)" }
}

NOINLINE void after_check(const int *cells, long size, double *out, long count, long limit) {
  for (long i = 0; i < count; i++) {
    assert(i < limit); // { dg-placement main }
    out[i]++;
  }
  assert(all_zero(cells, size)); // { dg-placement behind "^(?!.*early)" }
}

NOINLINE long after_walk(const int *cells, long size, const long *next, long at) {
  while (next[at] >= 0)
    at = next[at];
  assert(all_zero(cells, size)); // { dg-placement behind "sent early" }
  return at;
}

static int *cells_for(const char *name) {
  int *cells = calloc(2 * SIZE, sizeof *cells);
  cells[SIZE - 1] = is(name);
  return cells;
}

int main(int argc, char **argv) {
  start(argc, argv);
  static double out[1000];
  long size = opaque(SIZE), count = opaque(1000);
  after_work(&(struct table){cells_for("table"), size}, out, count);

  int *cells = cells_for("apart");
  after_stores(cells, size, cells + size, count);
  cells[size - 1] = !is("spoilt");
  after_stores(cells, size, cells + size - 1, count);

  struct table shrinking = {cells, size + 2};
  cells[size - 1] = is("resized"), cells[size] = 0, cells[size + 1] = 1;
  after_resizing(&shrinking, &shrinking.size, opaque(1));
  guarded(is("guard") ? NULL : cells_for("none"), size, out, count);
  in_rounds(cells_for("none"), size, out, count, is("round") ? 70 : -1);
  unless_found(cells_for("skipped"), size, out, count);
  after_check(cells_for("between"), size, out, count, count - is("between"));

  // The program never gets to this check, so it must not be reported.
  if (is("crash"))
    after_work(&(struct table){cells_for("crash"), size}, NULL, count);
  long next[] = {1, -1};
  printf("%ld\n", after_walk(cells_for("none"), size, next, opaque(0)));
}
