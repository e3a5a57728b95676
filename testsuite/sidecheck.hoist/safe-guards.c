// SPDX-License-Identifier: GPL-3.0-or-later
// A guard reads and divides only where the program would have. The pointers here are valid only
// behind a check, a condition, a call or a trip count above zero.
// { dg-run pass behind_a_trip_count null 0 }
// { dg-run pass behind_a_trip_count valid 1000 } fast
// { dg-run fault behind_a_trip_count valid 1001 }
// { dg-run pass behind_an_inner_trip_count null 0 }
// { dg-run pass behind_an_inner_trip_count valid 1000 } fast
// { dg-run fault behind_an_inner_trip_count valid 1001 }
// { dg-run fault behind_a_check null 10 }
// { dg-run pass behind_a_check valid 1000 } fast
// { dg-run fault behind_a_check valid 1001 }
// { dg-run pass behind_a_condition null 1000 } fast
// { dg-run pass behind_a_condition valid 1000 } fast
// { dg-run fault behind_a_condition valid 1001 }
// { dg-run pass behind_data null 0 }
// { dg-run fault behind_data valid 1001 }
// { dg-run pass behind_an_exit null 0 }
// { dg-run fault behind_an_exit valid 1001 }
// { dg-run pass behind_a_call null 10 }
// { dg-run fault behind_a_call valid 1001 }
// { dg-run pass quotient valid 0 0 }
// { dg-run fault quotient valid 10 0 }
// { dg-run pass quotient valid 500 2 } fast
// { dg-run fault quotient valid 501 2 }
#include "../lib/kernels.h"

KERNEL void behind_a_trip_count(struct vector *v, int n) {
  for (int i = 0; i < n; i++)
    AT(v, i)++; // { dg-placement hoisted }
}

KERNEL void behind_an_inner_trip_count(struct vector *v, int rounds, int n) {
  for (int round = 0; round < rounds; round++)
    for (int i = 0; i < n; i++)
      AT(v, i) += round; // { dg-placement hoisted }
}

KERNEL void behind_a_check(struct vector *v, int *log, int n) {
  for (int i = 0; i < n; i++) {
    log[i] = 1;
    assert(v != NULL); // { dg-placement hoisted }
    AT(v, i)++;        // { dg-placement hoisted }
  }
}

KERNEL void behind_a_condition(struct vector *v, struct vector *log, int n) {
  for (int i = 0; i < n; i++) {
    AT(log, i) = 1; // { dg-placement hoisted }
    if (v)
      AT(v, i)++; // { dg-placement hoisted }
  }
}

KERNEL void behind_data(struct vector *v, const int *wanted, int n) {
  for (int i = 0; i < n; i++)
    if (wanted[i])
      AT(v, i)++; // { dg-placement hoisted }
}

KERNEL void behind_an_exit(struct vector *v, const int *wanted, int n) {
  for (int i = 0; i < n; i++) {
    if (!wanted[i])
      break;
    AT(v, i)++; // { dg-placement hoisted }
  }
}

KERNEL void exit_if_null(const struct vector *v) {
  if (!v)
    exit(0);
}

KERNEL void behind_a_call(struct vector *v, int n) {
  for (int i = 0; i < n; i++) {
    exit_if_null(v);
    AT(v, i)++; // { dg-placement main "the call on line 76" }
  }
}

KERNEL void quotient(struct vector *v, int n, long parts) {
  for (int i = 0; i < n; i++) {
    assert(parts != 0);          // { dg-placement hoisted }
    assert(i < v->size / parts); // { dg-placement hoisted }
    v->data[i]++;
  }
}

int main(int argc, char **argv) {
  start(argv);
  struct vector *v = strcmp(argv[2], "null") == 0 ? NULL : vector_of(1000);
  int n = number(2), *wanted = ints_below(1001, 1);
  for (int i = 0; i < n; i++)
    wanted[i] = 1;
  if (is_case("behind_a_trip_count"))
    behind_a_trip_count(v, n);
  if (is_case("behind_an_inner_trip_count"))
    behind_an_inner_trip_count(v, 3, n);
  if (is_case("behind_a_check"))
    behind_a_check(v, ints(1001), n);
  if (is_case("behind_a_condition"))
    behind_a_condition(v, vector_of(1001), n);
  if (is_case("behind_data"))
    behind_data(v, wanted, 1001);
  if (is_case("behind_an_exit"))
    behind_an_exit(v, wanted, 1001);
  if (is_case("behind_a_call"))
    behind_a_call(v, n);
  if (is_case("quotient"))
    quotient(v, n, number(3));
}
