// SPDX-License-Identifier: GPL-3.0-or-later
// Loop variables that live in memory.
// { dg-options "-O3" }
// { dg-options "-O2 -g -flto" }
// { dg-run pass by_index 0 200 } fast
// { dg-run fault by_index 0 199 }
// { dg-run fault by_index 1 200 }
// { dg-run fault by_index 200 200 }
// { dg-run pass by_pointer 0 200 } fast
// { dg-run fault by_pointer 0 199 }
// { dg-run fault by_pointer 201 200 }
// { dg-run pass popping 100 0 } fast
// { dg-run fault popping 99 0 }
// { dg-run pass filtering 0 100 } fast
// { dg-run fault filtering 90 100 }
// { dg-run pass overwritten 0 100 } fast
// { dg-run fault overwritten 1 100 }
// { dg-run pass last_store 0 2000 }
// { dg-run fault last_store 0 500 }
// { dg-run pass locking 0 0 } fast
// { dg-run fault locking 1 0 }
// { dg-run pass left_locked 0 -1 }
// { dg-run fault left_locked 0 50 }
// { dg-run pass called_away 0 100 }
// { dg-run fault called_away 1 100 }
#include "../lib/kernels.h"

struct reader {
  int *data;
  long at, size;
};

KERNEL void by_index(struct reader *r, int *to, int n) {
  for (int i = 0; i < n; i++) {
    assert(r->at < r->size); // { dg-placement hoisted }
    to[i] = r->data[r->at++];
    assert(r->at < r->size); // { dg-placement hoisted }
    to[i] -= r->data[r->at++];
  }
}

struct span {
  int *next, *end;
};

KERNEL void by_pointer(struct span *s, int *to, int n) {
  for (int i = 0; i < n; i++) {
    assert(s->end - s->next >= 2); // { dg-placement hoisted }
    to[i] = s->next[0] - s->next[1];
    s->next += 2;
  }
}

KERNEL void popping(struct reader *stack, int *to, int n) {
  for (int i = 0; i < n; i++) {
    assert(stack->at > 0); // { dg-placement hoisted }
    to[i] = stack->data[--stack->at];
  }
}

KERNEL void filtering(struct reader *out, const int *from, int n) {
  for (int i = 0; i < n; i++) {
    assert(out->at < out->size); // { dg-placement hoisted }
    out->data[out->at] = from[i];
    out->at += from[i] & 1;
  }
}

KERNEL void overwritten(int *at, int *to, int n, int size) {
  for (int i = 0; i < n; i++) {
    assert(*at < size); // { dg-placement hoisted }
    ++*at;
    to[i] = 1000;
  }
}

// Only the last store hits the cursor, and only the second load sees it.
KERNEL void last_store(int *cells, int size) {
  for (int i = 99; i >= 0; i--) {
    cells[0]++;
    cells[i] = 1000;
    assert(cells[0] < size); // { dg-placement main|hoisted }
  }
}

KERNEL void locking(long *is_busy, int *to, int n) {
  for (int i = 0; i < n; i++) {
    assert(!*is_busy); // { dg-placement hoisted }
    *is_busy = 1;
    to[i] += i;
    *is_busy = 0;
  }
}

KERNEL void left_locked(long *is_busy, int *to, int n, int when) {
  for (int i = 0; i < n; i++) {
    assert(!*is_busy); // { dg-placement main }
    *is_busy = 1;
    to[i] += i;
    if (i != when)
      *is_busy = 0;
  }
}

KERNEL void skip(struct reader *r, long count) {
  r->at += count;
}

KERNEL void called_away(struct reader *r, int *to, int n, int count) {
  for (int i = 0; i < n; i++) {
    assert(r->at < r->size); // { dg-placement main "may be written" }
    to[i] = r->data[r->at++];
    skip(r, count);
  }
}

int main(int argc, char **argv) {
  start(argv);
  int *data = ints(300), *to = ints(100), first = number(1), size = number(2);
  struct reader r = {data, first, size};
  struct span s = {data + first, data + size};
  to[0] = to[50] = data[0] = 0;
  if (is_case("by_index"))
    by_index(&r, to, 100);
  if (is_case("by_pointer"))
    by_pointer(&s, to, 100);
  if (is_case("popping"))
    popping(&r, to, 100);
  if (is_case("filtering"))
    filtering(&r, to, 100);
  if (is_case("overwritten"))
    overwritten(first ? to + 50 : data, to, 100, size);
  if (is_case("last_store"))
    last_store(to, size);
  if (is_case("locking"))
    locking(&r.at, to, 100);
  if (is_case("left_locked"))
    left_locked(&r.at, to, 100, size);
  if (is_case("called_away"))
    r.at = 0, called_away(&r, to, 100, first);
  show(r.at), show(s.next - data);
}
