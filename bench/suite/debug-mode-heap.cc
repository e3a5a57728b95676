// SPDX-License-Identifier: GPL-3.0-or-later
// Schedules timers with std::push_heap and std::pop_heap in libstdc++'s debug mode, which tests the
// whole heap before each operation.
// on: -O2 -D_GLIBCXX_DEBUG
// off: -O2
// library: libstdc++
#include "suite.h"

#include <algorithm>
#include <cstdio>
#include <functional>

// Fires COUNT timers, each of which mixes its time into the result and is set again.
[[gnu::noinline]] unsigned fire(unsigned *times, int size, int count, unsigned state) {
  for (int fired = 0; fired < count; fired++) {
    std::pop_heap(times, times + size, std::greater<>());
    for (int round = 0; round < 100; round++)
      state = (state ^ state >> 15) * 2246822519U + times[size - 1];
    times[size - 1] += 1 + state % 1000;
    std::push_heap(times, times + size, std::greater<>());
  }
  return state;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 4, 100, 600);
  volatile int timers = 128;
  const int size = timers;
  unsigned times[128], state = size;
  for (int i = 0; i < size; i++)
    times[i] = 1 + i;
  for (int pass = 0; pass < run.passes; pass++) {
    if (pass == run.faulty_pass)
      times[size / 2] = 0; // Fault: a timer that is reset in place.
    state = fire(times, size, 1000, state);
  }
  std::printf("%u\n", state);
}
