// SPDX-License-Identifier: GPL-3.0-or-later
// Whether or not a failure path moves, the same destructors run and the same handler catches.
// { dg-options "-O2 -g -fcompare-debug -Wno-terminate" }
// { dg-run pass 0 }
// { dg-run pass 1 }
// { dg-run fault 2 }
// { dg-scan-dump mergephi2 {temporaries\w*\.failure} }
// { dg-scan-dump mergephi2 {translated\w*\.failure} }
// { dg-scan-dump mergephi2 {terminating\w*\.failure} }
// { dg-scan-dump-not mergephi2 {(guarded|recovered|shared_local)\w*\.failure} }
#include <cstdio>
#include <cstdlib>

struct Noisy {
  int id;
  [[gnu::noinline]] explicit Noisy(int id) : id(id) { std::printf("+%d ", id); }
  [[gnu::noinline]] ~Noisy() { std::printf("-%d ", id); }
};

[[gnu::noipa]] void describe(const Noisy &first, const Noisy &second) {
  std::printf("(%d %d) ", first.id, second.id);
  std::fflush(stdout);
  if (first.id == 6)
    throw 'x';
}
[[gnu::noipa]] void fill(int *out, int value) {
  *out = value;
}

#define REQUIRE(condition, i)                                                                      \
  if (!(condition)) {                                                                              \
    Noisy outer(100);                                                                              \
    describe(Noisy(i), Noisy((i) + 1));                                                            \
    throw(i);                                                                                      \
  }

inline int temporaries(int i) {
  REQUIRE(i < 5, i)
  return i;
}

inline int translated(int i) {
  if (i >= 5) {
    try {
      describe(Noisy(i), Noisy(0));
    } catch (char) {
      throw 60;
    }
    throw -i;
  }
  return i;
}

inline int terminating(int i) noexcept {
  REQUIRE(i < 5, i)
  return i;
}

inline int guarded(int i) {
  Noisy guard(50);
  REQUIRE(i < 5, i)
  return i;
}

inline int recovered(int i) {
  try {
    REQUIRE(i < 5, i)
  } catch (int) {
    return -1;
  }
  return i;
}

inline int shared_local(int i) {
  int local;
  fill(&local, i);
  if (i >= 5) {
    fill(&local, local + 1);
    describe(Noisy(local), Noisy(local));
    throw local;
  }
  return local;
}

template <int accessor(int)> [[gnu::noinline]] void run(int end) {
  for (int i = 3; i < end; i++)
    try {
      Noisy scope(-i);
      std::printf("=%d ", accessor(i) + accessor(i - 1));
    } catch (int value) {
      std::printf("int %d ", value);
    } catch (char value) {
      std::printf("char %c ", value);
    }
  std::puts("");
}

int main(int, char **argv) {
  const int input = std::atoi(argv[1]), end = input == 0 ? 5 : 8;
  run<temporaries>(end);
  run<translated>(end);
  run<guarded>(end);
  run<recovered>(end);
  run<shared_local>(end);
  run<terminating>(input == 2 ? 8 : 5);
}
