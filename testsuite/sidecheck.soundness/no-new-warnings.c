// SPDX-License-Identifier: GPL-3.0-or-later
// The plain build compiles each of these without a warning, and so must Sidecheck.
// { dg-options "-O2 -Wall -Wextra -Werror" }
// { dg-options "-O3 -Wall -Wextra -Wnull-dereference -Werror" }
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int carried_ahead(const int *index, const int *table, int n, unsigned size) {
  int previous, sum = 0;
  for (int i = 0; i < n; i++) {
    assert((unsigned)index[i] < size); // { dg-placement ahead }
    if (i > 0)
      sum += previous * 3;
    previous = table[index[i]];
  }
  return sum;
}

double carried_through_strips(const double *x, int n) {
  double last;
  if (n < 1)
    return 0;
  for (int i = 0; i < n; i++) {
    assert(fabs(sin(x[i]) + exp(x[i]) + cos(x[i] * 3)) < 9); // { dg-placement behind }
    last = x[i] * 2;
  }
  return last;
}

struct vector {
  int size, *cells;
};

int carried_through_peeling(const struct vector *v, const struct vector *u, int n) {
  int last;
  if (n <= 0)
    return 0;
  for (int i = 0; i < n; i++) {
    assert(i < v->size); // { dg-placement hoisted }
    last = v->cells[i];
    if (last & 1) {
      assert(i < u->size); // { dg-placement hoisted }
      last += u->cells[i];
    }
  }
  return last;
}

struct record {
  int length;
  char name[6];
  int rest[3];
};

void peeled_without_its_check(struct record *record, const char *text, int n) {
  for (int i = 0; i < n; i++) {
    assert(i < record->length); // { dg-placement hoisted }
    record->name[i] = (char)(text[i] + 1);
  }
}

__attribute__((cold)) void complain(void);

void null_in_one_copy(const struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    if (!v) // { dg-placement hoisted }
      complain();
    v->cells[i] = i;
  }
}

void turned_into_memcpy(char *restrict to, const char *restrict from, int n, size_t size) {
  if (n < 0)
    for (size_t i = 0; i < (size_t)n; i++) {
      assert(i < size); // { dg-placement hoisted }
      to[i] = from[i];
    }
}

static inline void clear(char *bytes, size_t n, size_t size) {
  for (size_t i = 0; i < n; i++) {
    assert(i < size); // { dg-placement hoisted }
    bytes[i] = 0;
  }
}

void turned_into_memset(size_t n, size_t size) {
  char text[8] = "text";
  if (n > 8)
    clear(text, n, size);
  puts(text);
}

__attribute__((leaf)) int current_line(void), refill(void);

unsigned long sent_while_unset(const int *cells, int size, int is_bounded) {
  _Bool is_strict;
  if (is_bounded)
    is_strict = current_line();
  refill();
  int is_valid = 1;
  for (int i = 0; i < size; i++)
    if (is_bounded && (cells[i] > 99 || (is_strict && cells[i] < 0)))
      is_valid = 0;
  assert(is_valid); // { dg-placement behind }
  unsigned long sum = 0;
  for (int i = 0; i < 9000; i++)
    sum = sum * 3 + i;
  return sum;
}

int outlined_with_unset_input(int *cells, int i, int is_verbose) {
  int line;
  if (is_verbose)
    line = current_line();
  cells[0] = refill();
  if (i < 0) { // { dg-placement main }
    if (is_verbose)
      fprintf(stderr, "line %d: ", line);
    fprintf(stderr, "bad index %d\n", i);
    fprintf(stderr, "in array %p\n", (void *)cells);
    abort();
  }
  return cells[i];
}

static int is_sorted(const int *cells, int size) {
  for (int i = 1; i < size; i++)
    if (cells[i - 1] > cells[i])
      return 0;
  return 1;
}

unsigned long sliced_without_its_range(const int *cells, int size, unsigned char level) {
  if (level > 9)
    return 0;
  if (!is_sorted(cells, size)) { // { dg-placement behind }
    char code[3];
    sprintf(code, "E%u", level);
    puts(code);
    abort();
  }
  unsigned long sum = 0;
  for (int i = 0; i < 9000; i++)
    sum = sum * 3 + i;
  return sum;
}
