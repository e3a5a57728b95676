// SPDX-License-Identifier: GPL-3.0-or-later
// A function is a library's handler only if it has exactly that symbol.
// { dg-options "-O2" }
// { dg-run pass }
// { dg-run pass 1 }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=always" }
// { dg-sidecheck "" "helper=off" }
// { dg-sidecheck "--mode=exact" }
// { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
#include "support/costly.h"

#include <cstdio>
#include <initializer_list>

// Each stands for a function in another file.
[[noreturn]] void __assert_failed(const char *text) asm("elsewhere");
namespace project {
[[noreturn]] void __assert_fail(const char *text) asm("elsewhere");
}
extern "C" __attribute__((noipa)) void elsewhere(const char *text) {
  throw text;
}

struct Scope {
  ~Scope() { std::puts("left"); }
};

__attribute__((noipa)) static unsigned long longer_name(unsigned long x) {
  Scope scope;
  if (!is_sorted(table, N)) // { dg-placement main "may throw" }
    __assert_failed("longer name");
  return work(x);
}

__attribute__((noipa)) static unsigned long other_namespace(unsigned long x) {
  Scope scope;
  if (!is_sorted(table, N)) // { dg-placement main "may throw" }
    project::__assert_fail("other namespace");
  return work(x);
}

int main(int argc, char **) {
  unsigned long x = 1;
  for (auto step : {longer_name, other_namespace})
    try {
      for (int i = 0; i < 20; i++)
        fill(argc > 1 && i == 15), x = step(x);
    } catch (const char *text) {
      std::puts(text);
    }
  std::printf("%lu\n", x);
}
