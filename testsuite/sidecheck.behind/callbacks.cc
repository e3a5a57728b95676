// SPDX-License-Identifier: GPL-3.0-or-later
// A failure path that calls the program back may throw, although it ends in abort().
// { dg-options "-O2" }
// { dg-options "-O2 -fno-inline-functions -fno-early-inlining" }
// { dg-run pass }
// { dg-run pass callback }
// { dg-run fault stream }
// { dg-sidecheck "" "helper=always" no-helper }
#include "support/scenario.h"

#include <functional>
#include <iostream>

static std::function<void(const char *)> on_failure;

static NOINLINE bool is_sorted(const int *cells, int size) {
  for (int i = 1; i < size; i++)
    if (cells[i - 1] > cells[i])
      return false;
  return true;
}

static inline unsigned work(unsigned state) {
  for (int i = 0; i < 5000; i++)
    state = state * state + i;
  return state;
}

struct Tidy {
  ~Tidy() { puts("tidied"); }
};

__attribute__((noipa)) unsigned calls_back(const int *cells, int size, unsigned state) {
  const Tidy tidy;
  if (!is_sorted(cells, size)) { // { dg-placement main "may throw" }
    if (on_failure)
      on_failure("unsorted");
    abort();
  }
  return work(state);
}

// The stream's buffer may be the program's own.
__attribute__((noipa)) unsigned streams(const int *cells, int size, unsigned state,
                                        std::ostream &log) {
  if (!is_sorted(cells, size)) { // { dg-placement main "may throw" }
    log.rdbuf()->sputn("unsorted", 8);
    abort();
  }
  return work(state);
}

int main(int argc, char **argv) {
  static int cells[4000];
  start(argc, argv);
  on_failure = [](const char *what) { throw what; };
  cells[77] = -is("callback");
  try {
    printf("%u\n", calls_back(cells, 4000, 3));
  } catch (const char *what) {
    printf("caught: %s\n", what);
  }
  cells[77] = -is("stream");
  printf("%u\n", streams(cells, 4000, 3, std::cerr));
}
