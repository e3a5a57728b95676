// SPDX-License-Identifier: GPL-3.0-or-later
// Jumps, signal handlers and fork, with jobs pending. After each way out of a function the table is
// spoilt if it was good and mended if it was not, so a job that is left behind shows as a false
// report or as a lost one.
// { dg-options "-O2" }
// { dg-options "-O2 -D_FORTIFY_SOURCE=2" }
// { dg-run pass }
// { dg-run pass child }
// { dg-run fault jump }
// { dg-run fault escape }
// { dg-run fault interrupted }
// { dg-run fault handler }
// { dg-run fault fork }
// { dg-run fault exit }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=always" helper }
#include "support/scenario.h"

#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIZE = 2000000, PAGE = 1 << 16 };

static int table[SIZE], small_table[100];
static sigjmp_buf escape;
static int *trap;

static inline int all_zero(const int *cells, long size) {
  for (long i = 0; i < size; i++)
    if (cells[i] != 0)
      return 0;
  return 1;
}

static NOINLINE void check_small_table(void) {
  long size = opaque(100);
  assert(all_zero(small_table, size)); // { dg-placement behind }
}

static NOINLINE void jumps(long size) {
  assert(all_zero(table, size)); // { dg-placement behind }
  if (size % 2 == 0)
    siglongjmp(escape, 1);
}

// Reading the trap raises a signal, at a known point between the check and its join.
static NOINLINE int springs_trap(long size) {
  assert(all_zero(table, size)); // { dg-placement behind }
  return trap[size % 2];
}

static void disarm(void) {
  mprotect(trap, PAGE, PROT_READ);
}

static void flip_table(void) {
  table[SIZE - 1] = !table[SIZE - 1];
  check_small_table();
}

static void jump_out(int signal) {
  siglongjmp(escape, signal);
}

static void check_and_return(int signal) {
  (void)signal;
  check_small_table();
  disarm();
}

// The child goes on in its parent's place, which ends as the child does.
static void fork_and_return(int signal) {
  int status = signal;
  pid_t child = fork();
  disarm();
  if (child == 0 || waitpid(child, &status, 0) != child)
    return;
  if (WIFSIGNALED(status))
    raise(WTERMSIG(status));
  _exit(WEXITSTATUS(status));
}

static void leave(int signal) {
  exit(signal - SIGSEGV); // NOLINT(bugprone-signal-handler)
}

static NOINLINE void interrupt(const char *name, void (*handler)(int)) {
  table[SIZE - 1] = is(name);
  mprotect(trap, PAGE, PROT_NONE);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = handler}, NULL);
  if (sigsetjmp(escape, 1) == 0)
    printf("%d\n", springs_trap(opaque(SIZE)));
  flip_table();
}

int main(int argc, char **argv) {
  start(argc, argv);
  trap = mmap(NULL, PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  atexit(flip_table);
  table[SIZE - 1] = is("jump");
  if (sigsetjmp(escape, 1) == 0)
    jumps(opaque(SIZE));
  flip_table();

  interrupt("escape", jump_out);
  small_table[50] = is("handler") || is("interrupted");
  interrupt("interrupted", check_and_return);
  if (is("fork") || is("child"))
    interrupt("fork", fork_and_return);
  interrupt("exit", leave);
}
