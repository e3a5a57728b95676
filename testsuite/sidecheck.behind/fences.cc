// SPDX-License-Identifier: GPL-3.0-or-later
// A failed check is never overtaken past a fence, and its handler runs on the owner's thread.
// { dg-options "-O2" }
// { dg-options "-O2 -g -fnon-call-exceptions -fno-trapping-math" }
// { dg-run pass }
// { dg-run fault output }
// { dg-run fault free }
// { dg-run fault exit }
// { dg-run fault unknown }
// { dg-run fault pure }
// { dg-run fault indirect }
// { dg-run fault atomic }
// { dg-run fault volatile }
// { dg-run fault asm }
// { dg-run fault throw }
// { dg-run fault jump }
// { dg-run fault return }
// { dg-run fault destructor }
// { dg-sidecheck "--disable=assign" "helper=always" helper }
#include "support/scenario.h"

#include <atomic>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <malloc.h>
#include <pthread.h>
#include <unistd.h>

std::atomic<int> atomic_mark;
volatile int volatile_mark;
int mark;
size_t bytes_in_use;
pthread_t owner;
std::jmp_buf landing;

void on_abort(int) {
  std::printf("marks %d %d %d, freed %d, on owner %d\n", atomic_mark.load(), volatile_mark, mark,
              mallinfo2().uordblks + 50000 < bytes_in_use, pthread_equal(owner, pthread_self()));
}

[[gnu::noipa]] void unknown() {
  mark++;
}

[[gnu::noipa, gnu::pure]] int claims_purity() {
  return ++mark;
}

struct Noisy {
  ~Noisy() { std::puts("destroyed"); }
};

template <typename Fence> NOINLINE int check_then(double x, Fence fence) {
  assert(COSTLY(x)); // { dg-placement behind }
  return fence();
}

// Where the fence does not return, the check must not look like part of a failure path.
template <typename Fence> void expect(const char *name, Fence fence) {
  bool is_taken = opaque(1) != 0;
  mark += check_then(input(is(name)), [=] { return is_taken ? fence() : 0; });
}

int main(int argc, char **argv) {
  start(argc, argv);
  owner = pthread_self();
  std::signal(SIGABRT, on_abort);
  expect("output", [] { return std::puts("output") < 0; });

  void *block = std::malloc(opaque(100000));
  bytes_in_use = mallinfo2().uordblks;
  expect("free", [=] { return std::free(block), 0; });
  bytes_in_use = 0;

  expect("unknown", [] { return unknown(), 0; });
  expect("pure", [] { return claims_purity(); });
  void (*volatile function)() = unknown;
  expect("indirect", [called = function] { return called(), 0; });
  expect("atomic", [] { return atomic_mark.store(1, std::memory_order_relaxed), 0; });
  expect("volatile", [] { return volatile_mark = 1, 0; });
  expect("asm", [] {
    int one = 1;
    asm volatile("" : "+r"(one));
    return mark += one;
  });
  try {
    expect("throw", []() -> int { throw 1; });
  } catch (int) {
    mark++;
  }
  if (setjmp(landing) == 0)
    expect("jump", []() -> int { std::longjmp(landing, 1); });
  expect("return", [] { return 1; });
  expect("destructor", [] { return Noisy(), 0; });
  if (is("exit"))
    expect("exit", []() -> int { _exit(0); });
}
