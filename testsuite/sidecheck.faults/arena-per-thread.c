// SPDX-License-Identifier: GPL-3.0-or-later
// A thread that gets a buffer gets no malloc arena, which would use up a limited address space.
// { dg-options "-O2 -pthread" }
// { dg-run pass }
// { dg-run pass 1 }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=always" }
// { dg-sidecheck "" "helper=off" }
// { dg-sidecheck "--mode=exact" }
// { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
static int a[5000];
static pthread_barrier_t all;
static int sorted(const int *p, int n) {
  for (int i = 1; i < n; i++)
    if (p[i - 1] > p[i])
      return 0;
  return 1;
}
__attribute__((noipa)) static void *run(void *p) {
  unsigned long s = 1;
  for (int r = 0; r < 300; r++) {
    assert(sorted(p, 5000)); // { dg-placement behind }
    for (int i = 0; i < 3000; i++)
      s = s * 77 + (s >> 7) + 1;
  }
  pthread_barrier_wait(&all);
  return (void *)s;
}
int main(void) {
  pthread_t t[4];
  setrlimit(RLIMIT_AS, &(struct rlimit){500000 << 10, 500000 << 10});
  pthread_barrier_init(&all, 0, 4);
  for (int i = 0; i < 4; i++)
    pthread_create(&t[i], 0, run, a);
  for (int i = 0; i < 4; i++)
    pthread_join(t[i], 0);
  void *volatile big = malloc(250 << 20);
  puts(big ? "ok" : "out of memory");
  return !big;
}
