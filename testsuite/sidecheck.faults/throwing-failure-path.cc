// SPDX-License-Identifier: GPL-3.0-or-later
// A library's function may throw on the way to abort(), or call the program back.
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
#include <cstdlib>
#include <locale>
#include <ostream>
#include <stdexcept>

__attribute__((noipa)) static unsigned long throws(unsigned long x) {
  if (!is_sorted(table, N)) { // { dg-placement main "may throw" }
    std::locale::global(std::locale("no such locale"));
    std::abort();
  }
  return work(x);
}

struct Refusing : std::streambuf {
  int overflow(int) override { throw std::runtime_error("full"); }
} buffer;
std::ostream messages(&buffer);

__attribute__((noipa)) static unsigned long streams(unsigned long x) {
  if (!is_sorted(table, N)) { // { dg-placement main "may throw" }
    messages << "not sorted";
    std::abort();
  }
  return work(x);
}

int main(int argc, char **) {
  unsigned long x = 1;
  messages.exceptions(std::ios::badbit);
  for (auto step : {throws, streams})
    try {
      for (int i = 0; i < 20; i++)
        fill(argc > 1 && i == 15), x = step(x);
    } catch (const std::runtime_error &) {
      std::puts("caught");
    }
  std::printf("%lu\n", x);
}
