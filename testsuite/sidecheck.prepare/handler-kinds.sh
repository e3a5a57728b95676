#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# A check keeps its kind when its handler is hidden in a wrapper or an outlined failure path, also
# across -flto.
set -eu

cat >wrapper.cc <<'SOURCE'
#include <cstdio>
[[noreturn, gnu::noinline]] static void stop() { __builtin_trap(); }
[[noreturn, gnu::noinline]] void report(int i) { std::printf("%d\n", i); stop(); }
SOURCE
cat >checks.cc <<'SOURCE'
#include <iostream>
#include <stdexcept>
#include <string>
[[noreturn]] void report(int);
inline int wrapped(int i) { if (i > 70) report(i); return i; }
inline int aborts(int i) { if (i > 50) { std::cerr << "bad " << i << std::endl; std::abort(); } return i; }
inline int throws(int i) { if (i > 30) throw std::range_error("bad " + std::to_string(i)); return i; }
int main(int argc, char **argv) { return wrapped(argc) + aborts(**argv) + throws(argv[0][1]); }
SOURCE

"$SIDECHECK" --report=rows "$CXX" -O2 -flto wrapper.cc checks.cc
for expected in 5:trap 6:assert 7:throw; do
  line=${expected%:*} kind=${expected#*:}
  if grep -hE "\"line\": ?${line}[,}]" rows/*.jsonl | grep -qE "\"kind\": ?\"$kind\""; then
    echo "PASS: the check on line $line is of kind $kind"
  else
    echo "FAIL: the check on line $line is of kind $kind"
  fi
done
