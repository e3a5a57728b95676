// SPDX-License-Identifier: GPL-3.0-or-later
// A fiber whose assertion fails once it has resumed on another thread.
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <ucontext.h>
static ucontext_t fiber, home;
static char stack[1 << 20];
static int a[5000];
__attribute__((noipa)) static void yield(void) {
  swapcontext(&fiber, &home);
}
static int sorted(const int *p, int n) {
  for (int i = 1; i < n; i++)
    if (p[i - 1] > p[i])
      return 0;
  return 1;
}
static void body(void) {
  unsigned s = 1;
  for (int r = 0; r < 20; r++) {
    assert(sorted(a, 5000));
    for (int i = 0; i < 9000; i++)
      s = s * 77 + (s >> 7) + 1;
    fprintf(stderr, "round %d: %u\n", r, s);
    yield();
  }
}
static void *resume(void *unused) {
  swapcontext(&home, &fiber);
  return unused;
}
int main(void) {
  getcontext(&fiber);
  fiber.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
  makecontext(&fiber, body, 0);
  resume(0);
  a[4998] = 1; /* Round 1 must abort before it prints. */
  pthread_t other;
  pthread_create(&other, 0, resume, 0);
  pthread_join(other, 0);
}
