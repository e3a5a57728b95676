// SPDX-License-Identifier: GPL-3.0-or-later
// Runs generated kernels, and prints a line of all that each input made them do.
//
//   driver explore FILE [TRAIT]...   with reference kernels: finds inputs and writes them to FILE
//   driver replay FILE [TRAIT]...    runs the inputs in FILE
//
// Traits of the build under test: `sanitized`, `trapping`, `overflowing`, `relaxed`, `forking`.
// With `verbose`, each line describes its input.
// Every handler jumps back here, so that one process can run thousands of failures.
#include "kernel.h"

#include <algorithm>
#include <array>
#include <climits>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

long progress;

namespace {

constexpr long capacity = 6000; // Elements.
constexpr long fuel_per_run = 12000;
constexpr int trials_per_kernel = 12;
constexpr std::array<long, SLOTS> element_size = {4, 4, 4, 8, 1, sizeof(row), 4};

enum class Place { before_guard, after_guard, null_view, guarded_view, over_array, over_bounds };

struct Array {
  long size, low;
  long claimed; // If not 0, the size that the view states.
  Place place;
  int other;   // The array that it overlays.
  long offset; // By how many elements.
  long range, outlier_at, outlier;
  bool sorted;
};

struct Input {
  int kernel;
  std::array<long, PARAMETERS> parameters;
  std::array<Array, SLOTS> arrays;
  long slack; // Elements around each array that a failed check may let the kernel touch.
  long short_row;
  unsigned seed;
};

struct Subscripts {
  long least = LONG_MAX, greatest = LONG_MIN;
  bool has_low = false;
  bool any() const { return least <= greatest; }
};

struct Outcome {
  const char *ending; // Null if the input is undefined.
  long id;
  unsigned long notes, memory;
};

struct Extent {
  char *begin, *end;
};

std::set<std::string> traits;
bool exploring, overtaken;
sigjmp_buf escape;
Outcome outcome;
long fuel;
std::array<Subscripts, SLOTS> subscripts;
std::array<Extent, SLOTS> arenas, extents;
std::array<view, SLOTS> views;

void mix(unsigned long &hash, unsigned long value) {
  hash = (hash ^ value) * 0x100000001b3 + 1;
}

[[noreturn]] void end_run(const char *ending, long id) {
  if (!ending || !overtaken)
    outcome.ending = ending, outcome.id = id;
  siglongjmp(escape, 1);
}

[[noreturn]] void reject() {
  end_run(nullptr, 0);
}

void on_signal(int number) {
  // With SA_NODEFER in place of this, libhelper would never dare to start its thread.
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (number == SIGILL || number == SIGTRAP)
    end_run("trap", 0);
  end_run(exploring ? nullptr : number == SIGALRM || number == SIGPROF ? "hang" : "signal", number);
}

struct SourceLocation {
  const char *file;
  unsigned line;
};

void on_finding(const SourceLocation *where, long value, bool is_fatal) {
  if (traits.count("sanitized") == 0)
    reject();
  if (traits.count("trapping") != 0)
    end_run("trap", 0);
  note(where->line), note(value);
  if (is_fatal)
    end_run("sanitizer", where->line);
}

// Unless the sanitizers under test find it, an overflow makes the input undefined.
long overflow() {
  if (traits.count("overflowing") == 0)
    reject();
  return 0;
}

// Memory

void map_arenas() {
  const long page = sysconf(_SC_PAGESIZE), bytes = 64 * page;
  for (Extent &arena : arenas) {
    auto *base = static_cast<char *>(
        mmap(nullptr, bytes + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    arena = {base + page, base + page + bytes};
    mprotect(arena.begin, bytes, PROT_READ | PROT_WRITE);
  }
}

template <class Element> void fill(Element *data, const Array &array, long slack, unsigned &seed) {
  const long slope = (array.range << 16) / (array.size + 1);
  for (long i = -slack; i < array.size + slack; i++) {
    seed = seed * 1664525 + 1013904223;
    long value = array.sorted ? i * slope >> 16 : seed * array.range >> 32;
    data[i] = static_cast<Element>(i == array.outlier_at ? array.outlier : value);
  }
}

void fill_rows(row *rows, const Input &input) {
  int *pool = static_cast<int *>(views[POOL].data);
  const long length = input.arrays[POOL].size;
  for (long i = -input.slack; i < input.arrays[R].size + input.slack; i++)
    rows[i] = {pool + (length > 0 && i == input.short_row ? 1 : 0), pool + length};
}

// Where the array in SLOT starts if it overlays the bounds of another.
char *over_bounds(int slot, const Array &array) {
  view &other = views[array.other];
  char *bound = slot == C || slot == D ? reinterpret_cast<char *>(&other.size)
                                       : reinterpret_cast<char *>(&other.size32);
  const long bytes = element_size[slot];
  extents[slot] = {bound - PADDING * bytes, bound + PADDING * bytes};
  return bound - array.offset * bytes;
}

void lay_out(const Input &input) {
  unsigned seed = input.seed;
  for (int slot = SLOTS - 1; slot >= 0; slot--) {
    const Array &array = input.arrays[slot];
    const long bytes = (array.size + 2 * input.slack) * element_size[slot];
    char *begin = array.place == Place::after_guard ? arenas[slot].begin : arenas[slot].end - bytes;
    extents[slot] = {begin, begin + bytes};
    view &own = views[slot] = {};
    char *data = begin + input.slack * element_size[slot];
    own.data = data;
    own.size = array.claimed != 0 ? array.claimed : array.size;
    own.unsigned_size = own.size, own.unsigned_size32 = own.size, own.size16 = own.size;
    own.size32 = static_cast<int>(own.size);
    own.low = array.low, own.low32 = static_cast<int>(array.low);
    if (slot == R)
      fill_rows(static_cast<row *>(own.data), input);
    else if (slot == C)
      fill(static_cast<long *>(own.data), array, input.slack, seed);
    else if (slot == D)
      fill(static_cast<unsigned char *>(own.data), array, input.slack, seed);
    else
      fill(static_cast<int *>(own.data), array, input.slack, seed);
  }
  for (int slot = 0; slot < SLOTS; slot++) {
    const Array &array = input.arrays[slot];
    if (array.place == Place::over_bounds) {
      views[slot].data = over_bounds(slot, array);
    } else if (array.place == Place::over_array) {
      views[slot].data = static_cast<int *>(views[array.other].data) + array.offset;
      extents[slot] = extents[array.other];
    }
    views[slot].end = static_cast<char *>(views[slot].data) + array.size * element_size[slot];
  }
}

unsigned long hash_of_memory(unsigned long result) {
  unsigned long hash = result;
  mix(hash, progress);
  for (int slot = 0; slot < SLOTS; slot++) {
    const view &own = views[slot];
    for (long bound : {own.size, own.low, long{own.size32}, long{own.low32}})
      mix(hash, bound);
    if (slot != R)
      mix(hash, std::hash<std::string_view>()(std::string_view(
                    extents[slot].begin, extents[slot].end - extents[slot].begin)));
  }
  return hash;
}

// Running

view *argument(const Input &input, int slot) {
  Place place = input.arrays[slot].place;
  if (place == Place::null_view)
    return nullptr;
  return place == Place::guarded_view ? reinterpret_cast<view *>(arenas[slot].end) : &views[slot];
}

void describe(const Input &input) {
  std::printf("  parameters");
  for (long parameter : input.parameters)
    std::printf(" %ld", parameter);
  constexpr const char *places[] = {"", "", " null", " unmapped", " over array", " over bounds"};
  for (int slot = 0; slot < SLOTS; slot++) {
    const Array &array = input.arrays[slot];
    std::printf("; %c size %ld low %ld%s", "abxcdrp"[slot],
                array.claimed != 0 ? array.claimed : array.size, array.low,
                places[static_cast<int>(array.place)]);
    if (array.place >= Place::over_array)
      std::printf(" %c%+ld", "abxcdrp"[array.other], array.offset);
  }
}

void print(const Input &input) {
  std::printf("%d %s %ld %lx %lx", input.kernel, outcome.ending, outcome.id, outcome.notes,
              outcome.memory);
  if (traits.count("verbose") != 0)
    describe(input);
  std::puts("");
}

// False if the input is undefined.
bool run(const Input &input) {
  lay_out(input);
  outcome = {"return", 0, 0, 0};
  subscripts = {};
  progress = 0, fuel = fuel_per_run, overtaken = false;
  volatile unsigned long result = 0;
  if (sigsetjmp(escape, 0) == 0) {
    try {
      result = kernels[input.kernel](argument(input, A), argument(input, B), argument(input, X),
                                     argument(input, C), argument(input, D), argument(input, R),
                                     input.parameters.data());
    } catch (const failure &thrown) {
      note(thrown.value);
      if (!overtaken)
        outcome.ending = "throw", outcome.id = thrown.id;
    }
  }
  if (outcome.ending && !overtaken)
    outcome.memory = hash_of_memory(result);
  return outcome.ending != nullptr;
}

// Finds inputs for one kernel: random ones, then those that just pass and just fail.
class Explorer {
public:
  Explorer(int kernel, FILE *inputs) : kernel_(kernel), inputs_(inputs) {}

  void trial() {
    Input input = random_input();
    // Lower bounds can follow the subscripts anywhere, but only one failure shows at a time.
    for (int attempt = 0; attempt < 3 && (!run(input) || !passed()); attempt++)
      for (int slot = 0; slot < SLOTS; slot++)
        if (const Subscripts &seen = subscripts[slot]; seen.has_low && seen.least > LONG_MIN + 99)
          input.arrays[slot].low = seen.least - 20;
    if (!keep(input))
      return;
    const auto seen = subscripts;
    tighten(input, seen);
    keep(input);
    for (int slot = 0; slot < SLOTS; slot++)
      vary_array(input, slot, seen[slot]);
    for (int count = 0; count < 3; count++) {
      Input nearby = input;
      long &parameter = nearby.parameters[below(PARAMETERS)];
      parameter = static_cast<long>(parameter + pick({-1UL, 1UL}));
      keep(nearby);
    }
  }

private:
  static bool passed() { return std::strcmp(outcome.ending, "return") == 0; }
  long below(long limit) { return static_cast<long>(random_() % limit); }
  template <class T> T pick(std::initializer_list<T> values) {
    return values.begin()[below(values.size())];
  }

  long extreme() {
    unsigned long edge = pick({0UL, 1UL << 7, 1UL << 8, 1UL << 15, 1UL << 16, 1UL << 31, 1UL << 31,
                               -(1UL << 31), 1UL << 32, 1UL << 62, 1UL << 63});
    return static_cast<long>(edge + below(9) - 6);
  }

  Input random_input() {
    Input input{};
    input.kernel = kernel_;
    input.seed = static_cast<unsigned>(random_());
    input.slack = pick({0, 0, 4});
    input.short_row = -99;
    const long scale = pick({3, 3, 8, 8, 8, 20, 20, 20, 70, 70, 300, 1500}), edge = extreme();
    const long wildness = pick({0, 0, 0, 1, 3});
    for (long &parameter : input.parameters)
      if (below(6) < wildness)
        parameter = below(2) != 0 ? static_cast<long>(edge + 0UL + below(9) - 4) : extreme();
      else
        parameter = below(12) == 0 ? -below(4) : below(pick({4L, scale, scale}) + 1);
    for (Array &array : input.arrays) {
      array.size = below(4) == 0 ? scale : std::min(capacity, scale * pick({3, 3, 30}) + 9);
      array.place = pick({Place::before_guard, Place::before_guard, Place::after_guard});
      array.range = 1 + below(scale);
      array.sorted = below(3) == 0;
      array.outlier_at = below(2) == 0 ? below(scale) : -99;
      array.outlier = pick({array.range, array.range + 1, -1L});
    }
    return input;
  }

  static void tighten(Input &input, const std::array<Subscripts, SLOTS> &seen) {
    for (int slot = 0; slot < SLOTS; slot++) {
      Array &array = input.arrays[slot];
      if (!seen[slot].any())
        continue;
      array.low = seen[slot].has_low ? seen[slot].least : 0;
      long span;
      if (!__builtin_sub_overflow(seen[slot].greatest, array.low, &span) && span >= 0 &&
          span < capacity)
        array.size = span + 1;
    }
  }

  void vary_array(const Input &tight, int slot, const Subscripts &seen) {
    auto vary = [&](auto change) {
      Input input = tight;
      change(input.arrays[slot], input);
      keep(input);
    };
    if (!seen.any()) {
      if (slot != POOL && below(2) == 0)
        vary([&](Array &array, Input &) {
          array.place = pick({Place::null_view, Place::guarded_view});
        });
      return;
    }
    vary([](Array &array, Input &) { array.size -= array.size > 0; });
    if (seen.has_low && seen.least < LONG_MAX)
      vary([](Array &array, Input &) { array.low++; });
    vary([&](Array &array, Input &) { array.size = below(array.size + 1); });
    if (slot == POOL) {
      vary([&](Array &, Input &input) { input.short_row = below(input.arrays[R].size + 1); });
      return;
    }
    vary([&](Array &array, Input &) { array.claimed = extreme(); });
    vary([&](Array &array, Input &) { array.place = Place::null_view; });
    for (int count = 0; count < 2 && slot != R; count++)
      vary([&](Array &array, Input &) {
        array.place = Place::over_bounds;
        array.other = used_slot(SLOTS - 1);
        array.offset = below(std::min<long>(array.size + 1, PADDING));
      });
    for (int count = 0; count < 2 && slot <= X; count++)
      vary([&](Array &array, Input &input) {
        array.place = Place::over_array;
        array.other = (slot + 1 + static_cast<int>(below(2))) % 3;
        array.offset = pick({0L, 1L, 2L, below(array.size + 1)});
        Array &other = input.arrays[array.other];
        if (below(3) != 0)
          other.size = std::min(capacity, std::max(other.size, array.size + array.offset));
      });
  }

  int used_slot(int limit) {
    int slot = static_cast<int>(below(limit));
    for (int attempt = 0; attempt < 6 && !subscripts[slot].any(); attempt++)
      slot = static_cast<int>(below(limit));
    return slot;
  }

  bool keep(const Input &input) {
    if (!run(input))
      return false;
    std::fwrite(&input, sizeof input, 1, inputs_);
    print(input);
    return true;
  }

  int kernel_;
  FILE *inputs_;
  std::mt19937_64 random_{1}; // The same for each kernel, so that one can be rerun alone.
};

// GCC itself makes some loops endless. CPU time ends those soon, however busy the machine is.
void limit_time(time_t cpu_seconds, unsigned wall_seconds) {
  const itimerval cpu_limit{{}, {cpu_seconds, 0}};
  setitimer(ITIMER_PROF, &cpu_limit, nullptr);
  alarm(wall_seconds);
}

// Runs INPUTS from NEXT on. With `forking`, only until one would have ended the process.
void replay_some(const std::vector<Input> &inputs, size_t &next) {
  while (next < inputs.size()) {
    limit_time(3, 60);
    run(inputs[next]);
    limit_time(0, 0); // Outside a run there is nowhere to jump to.
    print(inputs[next++]);
    const std::string_view ending = outcome.ending;
    if (traits.count("forking") != 0 && (ending == "assert" || ending == "trap"))
      break;
  }
}

// Once a handler has jumped out of a join, libhelper keeps that thread's checks from the helper.
// So each such failure is followed by a fresh process.
void replay(FILE *file) {
  std::vector<Input> inputs;
  for (Input input{}; std::fread(&input, sizeof input, 1, file) == 1;)
    inputs.push_back(input);
  size_t &next = *static_cast<size_t *>(
      mmap(nullptr, sizeof(size_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  for (int status = 0; status == 0 && next < inputs.size(); wait(&status))
    if (fork() == 0) {
      replay_some(inputs, next);
      std::exit(0);
    }
}

} // namespace

// What kernels call

void note(long value) {
  if (!overtaken)
    mix(outcome.notes, value);
}

void fail_and_jump(int id, long value) {
  note(value);
  end_run("jump", id);
}

void fail_and_return(int id, long value) {
  note(id), note(value);
}

void fail_but_go_on(const char *ending, int id, int is_costly) {
  if (is_costly == 0 && traits.count("relaxed") == 0)
    end_run(ending, id);
  if (!overtaken)
    outcome = {ending, id, outcome.notes, hash_of_memory(0)};
  overtaken = true;
}

void burn_fuel() {
  if (--fuel < 0)
    reject();
}

void record_subscript(int slot, long subscript, int has_low) {
  Subscripts &seen = subscripts[slot];
  seen = {std::min(seen.least, subscript), std::max(seen.greatest, subscript), has_low != 0};
}

void *validate_address(int slot, void *address, unsigned long bytes) {
  auto *byte = static_cast<char *>(address);
  if (byte < extents[slot].begin || byte > extents[slot].end - bytes)
    reject();
  return address;
}

// NOLINTBEGIN(bugprone-reserved-identifier): these replace the handlers of libc and libubsan.
extern "C" {
void __assert_fail(const char *, const char *, unsigned line, const char *) noexcept {
  end_run("assert", line);
}

#define FINDING(name, parameters, value)                                                           \
  void __ubsan_handle_##name parameters {                                                          \
    on_finding(where, value, false);                                                               \
  }                                                                                                \
  void __ubsan_handle_##name##_abort parameters {                                                  \
    on_finding(where, value, true);                                                                \
  }
FINDING(out_of_bounds, (const SourceLocation *where, long index), index)
FINDING(type_mismatch_v1, (const SourceLocation *where, long), 0)
FINDING(divrem_overflow, (const SourceLocation *where, long, long divisor),
        divisor != 0 ? overflow() : 0)

#define OVERFLOW(name) FINDING(name, (const SourceLocation *where), overflow())
OVERFLOW(add_overflow)
OVERFLOW(sub_overflow)
OVERFLOW(mul_overflow)
OVERFLOW(negate_overflow)
OVERFLOW(pointer_overflow)
OVERFLOW(shift_out_of_bounds)
OVERFLOW(vla_bound_not_positive)
}
// NOLINTEND(bugprone-reserved-identifier)

int main(int argc, char **argv) {
  exploring = argc >= 3 && std::strcmp(argv[1], "explore") == 0;
  FILE *inputs = argc >= 3 ? std::fopen(argv[2], exploring ? "wb" : "rb") : nullptr;
  if (!inputs) {
    std::fputs("usage: driver explore|replay FILE [TRAIT]...\n", stderr);
    return 2;
  }
  traits.insert(argv + 3, argv + argc);
  map_arenas();
  struct sigaction action = {};
  action.sa_handler = on_signal;
  for (int number : {SIGILL, SIGTRAP, SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGALRM, SIGPROF})
    sigaction(number, &action, nullptr);

  if (exploring)
    for (int kernel = 0; kernels[kernel]; kernel++) {
      Explorer explorer(kernel, inputs);
      for (int trial = 0; trial < trials_per_kernel; trial++)
        explorer.trial();
    }
  else
    replay(inputs);
  return std::fclose(inputs);
}
