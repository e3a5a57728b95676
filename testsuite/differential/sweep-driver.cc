// SPDX-License-Identifier: GPL-3.0-or-later
// Runs generated sweeps on data with planted faults, and prints a line of all that each input made
// them do: the sweep, its ending, a hash of its reports in order, and a hash of its memory.
// With an argument, each line goes on to describe its input.
//
// This file replaces the sanitizers' handlers, and each jumps back here or returns, so that one
// process can run thousands of failures.
#include "sweep.h"

#include <algorithm>
#include <array>
#include <climits>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <random>
#include <set>
#include <string_view>
#include <sys/mman.h>
#include <tuple>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier): libasan defines these, where it is linked.
extern "C" __attribute__((weak)) void __asan_poison_memory_region(const void *, size_t);
extern "C" __attribute__((weak)) void __asan_unpoison_memory_region(const void *, size_t);
// NOLINTEND(bugprone-reserved-identifier)

namespace {

constexpr int inputs_per_sweep = 240;
constexpr long strip_bytes = 4096; // A strip of data ends where its page does.
constexpr long arena_bytes = 1 << 17, gap_bytes = 1 << 20, red_zone_bytes = 64;

constexpr long taps = 16; // The most elements of `b` that a filter reads.

enum Slot { A, B, OUT, BUFFER, SLOTS };
enum class Data { noise, positive_noise, constant, rise_and_fall };

struct Array {
  long first, end; // The elements that exist. The others lie in unmapped memory, or in a red zone.
  long gap;        // Bytes between the array and the unmapped memory after it.
  Data data;
  unsigned long magnitude;
  bool has_outlier, has_poison;
  long outlier;
};

struct Input {
  long n, width;
  long spot; // The element at which faults are planted.
  std::array<long, PARAMETERS> parameters;
  std::array<Array, SLOTS> arrays;
  bool overlaps;
  long overlap; // How many elements `out` is ahead of `a`.
  unsigned long seed;
};

char *arenas;
sigjmp_buf escape;
const char *ending;
unsigned long reports;
std::set<std::pair<unsigned, unsigned>> reported_places;
std::set<std::tuple<const char *, long, bool>> reported_accesses;

char *arena(int slot) {
  return arenas + gap_bytes + slot * (arena_bytes + gap_bytes);
}

void record(unsigned long value) {
  reports = (reports ^ value) * 0x100000001b3 + 1;
}

[[noreturn]] void end_run(const char *how) {
  ending = how;
  siglongjmp(escape, 1);
}

void on_signal(int number) {
  end_run(number == SIGILL || number == SIGTRAP ? "trap"
          : number == SIGABRT                   ? "abort"
          : number == SIGALRM                   ? "hang"
                                                : "crash");
}

long bytes_of(const sweep &kernel, int slot) {
  return std::array<long, SLOTS>{kernel.a_bytes, kernel.b_bytes, kernel.out_bytes, 1}[slot];
}

// Where the array's element 0 is, or would be.
char *start_of(const sweep &kernel, const Input &input, int slot) {
  const Array &array = input.arrays[slot];
  if (array.first > 0)
    return arena(slot) - array.first * bytes_of(kernel, slot);
  return arena(slot) + arena_bytes - array.gap - array.end * bytes_of(kernel, slot);
}

class Planter {
public:
  explicit Planter(const sweep &kernel) : kernel_(kernel) {}

  Input next() {
    Input input{};
    input.seed = random_();
    input.n = pick({below(4), below(40), below(300), 1000 + below(5000), 1000 + below(5000)});
    input.width = pick({1 + below(9), 64L, 1 + below(700), std::max(input.n, 1L)});
    for (int slot : {A, B, OUT})
      input.arrays[slot] = plain_array(input, slot);
    const Slot target = pick({A, A, B, OUT});
    input.spot = spot_in(input, target);
    for (long &parameter : input.parameters)
      parameter = below(5) != 0 ? 1 + below(7) : parameter_near_limit(input);
    input.arrays[BUFFER].end =
        std::max(0L, pick({input.spot, input.n}) * pick({1, 1, 2, 4, 8, 20}) + below(3) - 1);
    input.arrays[BUFFER].magnitude = UCHAR_MAX;
    if (below(5) != 0)
      plant(input, target);
    else if (kernel_.may_overlap && kernel_.a_bytes == kernel_.out_bytes)
      overlay(input);
    return input;
  }

private:
  long below(long limit) { return static_cast<long>(random_() % std::max(limit, 1L)); }
  template <class T> T pick(std::initializer_list<T> values) {
    return values.begin()[below(static_cast<long>(values.size()))];
  }

  Array plain_array(const Input &input, int slot) {
    const long bits = CHAR_BIT * bytes_of(kernel_, slot);
    Array array{};
    array.end = slot == B ? std::max<long>(input.n, TABLE_LENGTH) : input.n;
    array.gap = pick({0L, below(strip_bytes / 8) * 8, below(strip_bytes / 8) * 8});
    array.data = pick({Data::noise, Data::positive_noise, Data::positive_noise, Data::constant,
                       Data::rise_and_fall});
    // Data that fill a power of two sit right at the limit of what a scan lets pass.
    array.magnitude = (1UL << pick({1L, 1L, 3L, 3L, 5L, below(bits)})) - pick({0, 1});
    return array;
  }

  // The first, a middle or the last iteration, or one at the edge of a strip.
  long spot_in(const Input &input, Slot target) {
    const long bytes = bytes_of(kernel_, target);
    const long into_strip = (start_of(kernel_, input, target) - arenas) % strip_bytes;
    const long strips = 1 + below(input.n * bytes / strip_bytes);
    const long edge = (strips * strip_bytes - into_strip) / bytes + below(4) - 2;
    const long spot = pick({below(2), below(input.n), input.n - 1 - below(2), edge, edge});
    return std::clamp(spot, 0L, std::max(input.n - 1, 0L));
  }

  // A value that makes a counter, a product or a running sum overflow at about the spot.
  long parameter_near_limit(const Input &input) {
    const long limit = pick({long{INT_MAX}, long{INT_MAX}, LONG_MAX});
    const long steps = pick({input.spot, input.n}) + below(3);
    const long value = pick({limit - steps, limit / std::max(steps - 1, 1L), steps - 1, below(70)});
    return pick({value, value, -value - 1});
  }

  long extreme(long bytes) {
    const unsigned long sign = 1UL << (CHAR_BIT * bytes - 1);
    const unsigned long edge = pick({sign, sign, sign, sign / 2, sign / 3, 0UL, 32UL, 46341UL,
                                     1UL << below(CHAR_BIT * bytes), 1UL << 31});
    return static_cast<long>(pick({edge, edge, -edge}) + pick({0, 0, -1, -1, 1, -2}));
  }

  void plant(Input &input, Slot target) {
    for (int slot : {A, B, OUT}) {
      Array &array = input.arrays[slot];
      array.has_outlier = slot == target || below(3) == 0;
      array.outlier = below(8) == 0 ? input.parameters[3] : extreme(bytes_of(kernel_, slot));
    }
    Array &array = input.arrays[target];
    if (__asan_poison_memory_region && below(2) == 0) {
      array.has_outlier = false;
      array.has_poison = array.gap == 0 || below(2) == 0;
      array.end -= !array.has_poison && array.end > 0;
    } else if (below(3) == 0) {
      // A run that stops at the spot, rising or falling, has no need of what lies beyond it.
      // A filter's taps stay, since GCC may load them all before it tests the first product.
      array.gap = 0;
      if (below(4) == 0 && target != B)
        array.first = input.spot;
      else
        array.end =
            std::min(array.end, std::max(input.spot + 1 + below(2), target == B ? taps : 0));
    }
  }

  void overlay(Input &input) {
    input.overlaps = true;
    input.overlap = pick({0L, 1L, 1L, 2L, below(input.n), below(20)});
    input.arrays[A].end += input.overlap;
  }

  const sweep &kernel_;
  std::mt19937_64 random_{1}; // The same for each sweep, so that one can be rerun alone.
};

template <class Element> void fill(char *start, const Array &array, const Input &input) {
  unsigned long state = input.seed + array.magnitude;
  const unsigned long mask = array.magnitude | (array.magnitude - 1);
  for (long i = array.first; i < array.end; i++) {
    state = state * 6364136223846793005 + 1;
    const unsigned long noise = (state >> 32 | state << 32) & mask;
    unsigned long value = array.magnitude;
    if (array.data == Data::noise)
      value = static_cast<long>(state) < 0 ? ~noise : noise;
    else if (array.data == Data::positive_noise)
      value = noise | 1;
    else if (array.data == Data::rise_and_fall && i > input.spot)
      value = -value;
    reinterpret_cast<Element *>(start)[i] =
        static_cast<Element>(array.has_outlier && i == input.spot ? array.outlier : value);
  }
}

std::string_view memory_of(const sweep &kernel, const Input &input, int slot) {
  const Array &array = input.arrays[slot];
  const long bytes = bytes_of(kernel, slot);
  return {start_of(kernel, input, slot) + array.first * bytes,
          static_cast<size_t>(std::max(array.end - array.first, 0L) * bytes)};
}

void lay_out(const sweep &kernel, const Input &input, int slot) {
  const Array &array = input.arrays[slot];
  const long bytes = bytes_of(kernel, slot);
  char *start = start_of(kernel, input, slot);
  (bytes == 1   ? fill<char>
   : bytes == 2 ? fill<short>
   : bytes == 4 ? fill<int>
                : fill<long>)(start, array, input);
  if (!__asan_poison_memory_region)
    return;
  const std::string_view memory = memory_of(kernel, input, slot);
  __asan_poison_memory_region(memory.end(), red_zone_bytes);
  if (array.has_poison)
    __asan_poison_memory_region(arenas + ((start + input.spot * bytes - arenas) & ~7L), 8);
}

void describe(const Input &input) {
  std::printf("  n %ld width %ld spot %ld parameters", input.n, input.width, input.spot);
  for (long parameter : input.parameters)
    std::printf(" %ld", parameter);
  constexpr const char *names[] = {"a", "b", "out", "buffer"};
  constexpr const char *kinds[] = {"noise", "positive noise", "constant", "rise and fall"};
  for (int slot = 0; slot < SLOTS; slot++) {
    const Array &array = input.arrays[slot];
    std::printf("; %s[%ld, %ld) gap %ld %s of %lu%s", names[slot], array.first, array.end,
                array.gap, kinds[static_cast<int>(array.data)], array.magnitude,
                array.has_poison ? " poisoned" : "");
    if (array.has_outlier)
      std::printf(" outlier %ld", array.outlier);
  }
  if (input.overlaps)
    std::printf("; out is a + %ld", input.overlap);
}

// Returns a hash of the result and of all memory.
unsigned long run(const sweep &kernel, const Input &input) {
  for (int slot = 0; slot < SLOTS; slot++)
    lay_out(kernel, input, slot);
  static cursor place;
  auto *bytes = reinterpret_cast<unsigned char *>(start_of(kernel, input, BUFFER));
  place = {bytes, bytes, bytes + input.arrays[BUFFER].end, 0, input.arrays[BUFFER].end, 0};
  char *a = start_of(kernel, input, A);
  char *out = input.overlaps ? a + input.overlap * kernel.a_bytes : start_of(kernel, input, OUT);
  ending = "return", reports = 0;
  reported_places.clear();
  reported_accesses.clear();
  volatile unsigned long result = 0;
  if (sigsetjmp(escape, 1) == 0) {
    try {
      result = kernel.run(a, start_of(kernel, input, B), out, input.n, input.width,
                          input.parameters.data(), &place);
    } catch (const failure &thrown) {
      ending = "throw", record(thrown.line);
    }
  }
  unsigned long hash =
      ((result * 31 + place.position) * 31 + (place.at - bytes)) * 31 + place.total;
  for (int slot = 0; slot < SLOTS; slot++) {
    if (__asan_unpoison_memory_region)
      __asan_unpoison_memory_region(arena(slot) - strip_bytes, arena_bytes + 2 * strip_bytes);
    hash = hash * 31 + std::hash<std::string_view>()(memory_of(kernel, input, slot));
  }
  return hash;
}

struct SourceLocation {
  const char *file;
  unsigned line, column;
};

// This reports each place in the source once. libubsan does so once for each copy of its code.
void on_finding(const SourceLocation *where, unsigned long value, bool is_fatal) {
  if (reported_places.emplace(where->line, where->column).second)
    record(where->line), record(where->column), record(value);
  if (is_fatal)
    end_run("sanitizer");
}

// How often the same bad bytes are reported depends on which of its tests GCC finds redundant.
void on_bad_access(const char *address, long bytes, bool is_store, bool is_fatal) {
  if (reported_accesses.emplace(address, bytes, is_store).second)
    record(address - arenas), record(bytes), record(is_store);
  if (is_fatal)
    end_run("sanitizer");
}

void require_room(size_t length, size_t room) {
  if (length > room)
    record(length), record(room), end_run("fortify");
}

} // namespace

void fail_and_jump(int line) {
  record(line);
  end_run("jump");
}

void fail_and_return(int line) {
  record(line);
}

void *take_room(unsigned long bytes) {
  char *room = arena(BUFFER) + arena_bytes - bytes;
  std::fill(room, room + bytes, 0);
  return room;
}

// NOLINTBEGIN(bugprone-reserved-identifier): these replace functions of libc and the sanitizers.
extern "C" {
// Only an operand's own bits are passed, and the narrowest has 32.
#define FINDING(name, value)                                                                       \
  void __ubsan_handle_##name(const SourceLocation *where, [[maybe_unused]] unsigned long first,    \
                             [[maybe_unused]] unsigned long second) {                              \
    on_finding(where, static_cast<unsigned>(value), false);                                        \
  }                                                                                                \
  void __ubsan_handle_##name##_abort(const SourceLocation *where,                                  \
                                     [[maybe_unused]] unsigned long first,                         \
                                     [[maybe_unused]] unsigned long second) {                      \
    on_finding(where, static_cast<unsigned>(value), true);                                         \
  }
// GCC may swap the operands of a sum or a product.
FINDING(add_overflow, first + second)
FINDING(mul_overflow, first + second)
FINDING(sub_overflow, first * 31 + second)
FINDING(divrem_overflow, first * 31 + second)
FINDING(shift_out_of_bounds, first * 31 + second)
FINDING(pointer_overflow, second - first)
FINDING(negate_overflow, first)
FINDING(out_of_bounds, first)
FINDING(load_invalid_value, first & 0xff)
FINDING(float_cast_overflow, 0)
FINDING(invalid_builtin, 0)
FINDING(nonnull_arg, 0)
FINDING(type_mismatch_v1, 0)

#define BAD_ACCESSES(suffix, bytes)                                                                \
  BAD_ACCESS(load##suffix, bytes, false, true)                                                     \
  BAD_ACCESS(store##suffix, bytes, true, true)                                                     \
  BAD_ACCESS(load##suffix##_noabort, bytes, false, false)                                          \
  BAD_ACCESS(store##suffix##_noabort, bytes, true, false)
#define BAD_ACCESS(name, bytes, is_store, is_fatal)                                                \
  void __asan_report_##name(const char *address, [[maybe_unused]] long length) {                   \
    on_bad_access(address, bytes, is_store, is_fatal);                                             \
  }
BAD_ACCESSES(1, 1)
BAD_ACCESSES(2, 2)
BAD_ACCESSES(4, 4)
BAD_ACCESSES(8, 8)
BAD_ACCESSES(16, 16)
BAD_ACCESSES(_n, length)

void *__memmove_chk(void *to, const void *from, size_t length, size_t room) noexcept {
  require_room(length, room);
  return memmove(to, from, length);
}

void *__memcpy_chk(void *to, const void *from, size_t length, size_t room) noexcept {
  require_room(length, room);
  return memcpy(to, from, length);
}

void *__memset_chk(void *to, int byte, size_t length, size_t room) noexcept {
  require_room(length, room);
  return memset(to, byte, length);
}
}
// NOLINTEND(bugprone-reserved-identifier)

int main(int argc, char ** /*argv*/) {
  arenas = static_cast<char *>(mmap(nullptr, SLOTS * (arena_bytes + gap_bytes) + gap_bytes,
                                    PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  for (int slot = 0; slot < SLOTS; slot++)
    mprotect(arena(slot), arena_bytes, PROT_READ | PROT_WRITE);
  struct sigaction action = {};
  action.sa_handler = on_signal;
  for (int number : {SIGILL, SIGTRAP, SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGALRM})
    sigaction(number, &action, nullptr);

  for (int index = 0; sweeps[index]; index++) {
    Planter planter(*sweeps[index]);
    alarm(60);
    for (int count = 0; count < inputs_per_sweep; count++) {
      const Input input = planter.next();
      const unsigned long memory = run(*sweeps[index], input);
      std::printf("%d %s %lx %lx", index, ending, reports, memory);
      if (argc > 1)
        describe(input);
      std::puts("");
    }
  }
}
