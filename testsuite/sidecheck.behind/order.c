// SPDX-License-Identifier: GPL-3.0-or-later
// Of two checks that fail, the first is reported, wherever the second is.
// { dg-options "-O2 -lm" }
// { dg-options "-O1 -fPIC -lm" }
// { dg-run pass }
// { dg-run fault "first second" }
// { dg-run fault second }
// { dg-run fault "first cheap" }
// { dg-run fault "second cheap" }
// { dg-run fault cheap }
// { dg-run fault "first trap" }
// { dg-run fault "first callee" }
// { dg-run fault callee }
// { dg-run fault "first nested" }
// { dg-run fault nested }
// { dg-run fault "nested cheap" }
// { dg-run fault "first guard" }
// { dg-run fault "guard second" }
// { dg-run fault "first crash" }
// { dg-run fault "first hang" }
// { dg-sidecheck "--disable=assign" "helper=always" helper }
// { dg-sidecheck "--disable=assign --mode=relaxed" "helper=always" helper }
#include "support/scenario.h"

#include <pthread.h>
#include <signal.h>

static pthread_t owner;

static void on_abort(int signal) {
  printf("signal %d on owner %d\n", signal, pthread_equal(owner, pthread_self()));
}

struct faults {
  int guard, cheap, trap, callee, nested, hang;
  double first, second;
  int *place;
};

static NOINLINE int halved(int value) {
  assert(value % 2 == 0); // { dg-placement main }
  return value / 2;
}

static NOINLINE int digit_sum(int value) {
  assert(value >= 0); // { dg-placement main|hoisted }
  return value == 0 ? 0 : value % 10 + digit_sum(value / 10);
}

NOINLINE unsigned run(struct faults faults) {
  assert(COSTLY(faults.first));  // { dg-placement behind }
  assert(faults.guard == 0);     // { dg-placement main }
  assert(COSTLY(faults.second)); // { dg-placement behind }
  *faults.place = 1;
  unsigned state = 0;
  while (state % 2 != (unsigned)faults.hang)
    state += 2;
  assert(digit_sum(faults.nested) < 99); // { dg-placement behind }
  assert(faults.cheap == 0);             // { dg-placement main }
  if (faults.trap)                       // { dg-placement main }
    __builtin_trap();
  return state + halved(faults.callee);
}

static int has(const char *fault) {
  return strstr(scenario, fault) != NULL;
}

int main(int argc, char **argv) {
  start(argc, argv);
  owner = pthread_self();
  signal(SIGABRT, on_abort);
  int place = 0;
  struct faults faults = {has("guard"),
                          has("cheap"),
                          has("trap"),
                          has("callee"),
                          has("nested") ? -1 : 123,
                          has("hang"),
                          input(has("first")),
                          input(has("second")),
                          has("crash") ? NULL : &place};
  if (faults.hang) // The helper reports a failed check whose owner hangs.
    signal(SIGABRT, SIG_DFL);
  printf("%u\n", run(faults));
}
