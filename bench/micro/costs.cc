// SPDX-License-Identifier: GPL-3.0-or-later
// Measures this machine against plugin/model/slices/costs.h and runtime/costs.h. Each benchmark has
// the name of an entry, and shows its `cycles` here beside those in the `table`.

#include "plugin/model/slices/costs.h"
#include "bench/micro/held-runtime.h"

#include <array>
#include <cmath>
#include <cstring>
#include <vector>

namespace sidecheck {
namespace {

// A multiplication takes three cycles on current processors, and these depend on one another.
double measured_cycles_per_nanosecond() {
  constexpr int multiplications = 10'000'000;
  Nanoseconds fastest = second;
  for (int round = 0; round < 5; ++round) {
    const Nanoseconds start = exact_time();
    uint64_t value = start;
    for (int i = 0; i < multiplications; ++i) {
      value *= value;
      asm volatile("" : "+r"(value));
    }
    fastest = std::min(fastest, exact_time() - start);
  }
  return 3.0 * multiplications / static_cast<double>(fastest);
}

// ROUND does something COUNT times, and returns how long that took.
template <typename Round>
void compare(benchmark::State &state, double table, double count, Round round) {
  static const double frequency = measured_cycles_per_nanosecond();
  std::vector<Nanoseconds> times;
  for ([[maybe_unused]] auto iteration : state)
    times.push_back(round());
  const auto median = times.begin() + static_cast<ptrdiff_t>(times.size() / 2);
  std::nth_element(times.begin(), median, times.end());
  state.counters["cycles"] = static_cast<double>(*median) * frequency / count;
  state.counters["table"] = table;
}
#define ENTRY(name) BENCHMARK(name)->Iterations(101)

template <typename Step> Nanoseconds time_taken(int times, Step step) {
  const Nanoseconds start = exact_time();
#pragma GCC unroll 4
  for (int i = 0; i < times; ++i)
    step();
  return exact_time() - start;
}

template <typename Step> void compare_step(benchmark::State &state, double table, Step step) {
  constexpr int times = 2000;
  compare(state, table, times, [&] { return time_taken(times, step); });
}

// The owner's time for 48 KiB of STEPs that send BYTES each. They fit the buffer a third at a time,
// so it never waits for the helper.
template <typename Step> Nanoseconds time_to_stream(int bytes, Step step) {
  constexpr int burst_bytes = 16384;
  Nanoseconds total = 0;
  for (int burst = 0; burst < 3; ++burst) {
    owner.behind.segment_bytes = SIDECHECK_MAX_JOB_BYTES / 4;
    total += time_taken(burst_bytes / bytes, step);
    fence();
  }
  return total;
}
constexpr double streamed_words = 3.0 * 16384 / 8;

template <size_t Words> void send_cheap() {
  auto *job = static_cast<volatile uint64_t *>(begin_cheap_job(8 * (Words + 1)));
  job[0] = reinterpret_cast<uint64_t>(slice<Words>);
#pragma GCC unroll 16
  for (size_t i = 1; i <= Words; ++i)
    job[i] = i;
  end_cheap_job(const_cast<uint64_t *>(job + 1 + Words));
}

// The time for a job of one operand, less that for its operand.
void job(benchmark::State &state) {
  if (connect(state, HelperMode::always))
    compare(state, costs::job, streamed_words / 2, [] {
      return time_to_stream(16, send_cheap<1>) - time_to_stream(128, send_cheap<15>) / 2;
    });
}
ENTRY(job);

void word(benchmark::State &state) {
  if (connect(state, HelperMode::always))
    compare(state, costs::word, streamed_words, [] { return time_to_stream(128, send_cheap<15>); });
}
ENTRY(word);

// Up to the last store's arrival, since the owner's own stores queue behind it.
template <size_t Words> Nanoseconds time_to_publish() {
  static const std::array<uint64_t, Words> memory{};
  const Nanoseconds time = time_taken(1, [] {
    auto *job = static_cast<sidecheck_slice_fn *>(begin_costly_job(8 * (Words + 1)));
    *job = slice<Words>;
    size_t bytes = sizeof memory;
    benchmark::DoNotOptimize(bytes);
    memcpy(job + 1, memory.data(), bytes);
    sidecheck_publish(job + 1 + Words);
    std::atomic_thread_fence(std::memory_order_seq_cst);
  });
  fence();
  return time - time_taken(1, [] {});
}

template <size_t Words> Nanoseconds total_time_to_publish(int times) {
  Nanoseconds total = 0;
  for (int i = 0; i < times; ++i)
    total += time_to_publish<Words>();
  return total;
}

void publication(benchmark::State &state) {
  if (connect(state, HelperMode::always))
    compare(state, costs::publication, 100, [] { return total_time_to_publish<1>(100); });
}
ENTRY(publication);

void copied_word(benchmark::State &state) {
  if (connect(state, HelperMode::always))
    compare(state, costs::copied_word, 100 * 512,
            [] { return total_time_to_publish<513>(100) - total_time_to_publish<1>(100); });
}
ENTRY(copied_word);

void join(benchmark::State &state) {
  if (connect(state, HelperMode::always))
    compare_step(state, costs::join, [] { publish(slice<0>), fence(); });
}
ENTRY(join);

void idle_join(benchmark::State &state) {
  compare_step(state, costs::idle_join, [] { fence(); });
}
ENTRY(idle_join);

// The header of a strip of 64 iterations with six invariants.
void strip(benchmark::State &state) {
  constexpr size_t words = 15, bytes = 8 * (words + 1);
  if (connect(state, HelperMode::always))
    compare(state, costs::strip, streamed_words / (words + 1), [] {
      return time_to_stream(bytes, [] {
        auto *job = static_cast<volatile uint64_t *>(sidecheck_reserve_strip(bytes, 1000));
        job[0] = reinterpret_cast<uint64_t>(slice<words>);
        for (size_t i = 1; i <= words; ++i)
          job[i] = 0;
        end_cheap_job(const_cast<uint64_t *>(job + 1 + words));
      });
    });
}
ENTRY(strip);

void wake_up(benchmark::State &state) {
  if (connect(state, HelperMode::always))
    compare(state, costs::wake_up, 1, [] {
      wait_until_asleep();
      return time_to_publish<1>();
    });
}
ENTRY(wake_up);

void until_asleep(benchmark::State &state) {
  if (connect(state, HelperMode::always))
    compare(state, costs::until_asleep, 1, [] {
      publish(slice<0>);
      fence();
      return time_taken(1, [] { spin_until([] { return !own_helper().is_awake(); }); });
    });
}
ENTRY(until_asleep);

// Two chains of OPERATION side by side stand for code with some parallelism.
template <typename Value, typename Operation>
void compare_operation(benchmark::State &state, double table, Value first, Operation operation) {
  constexpr int times = 2000;
  compare(state, table, 2 * times, [&] {
    benchmark::DoNotOptimize(first);
    Value left = first, right = first + 1;
    const Nanoseconds time = time_taken(times, [&] {
      left = operation(left);
      right = operation(right);
      if constexpr (std::is_integral_v<Value>)
        asm volatile("" : "+r"(left), "+r"(right));
    });
    benchmark::DoNotOptimize(left + right);
    return time;
  });
}

void simple(benchmark::State &state) {
  compare_operation(state, costs::simple, uint64_t{1}, [](uint64_t x) { return x ^ 5; });
}
ENTRY(simple);

void multiplication(benchmark::State &state) {
  compare_operation(state, costs::multiplication, uint64_t{3}, [](uint64_t x) { return x * x; });
}
ENTRY(multiplication);

void floating_point(benchmark::State &state) {
  compare_operation(state, costs::floating_point, 1.0, [](double x) { return x + .1; });
}
ENTRY(floating_point);

void division(benchmark::State &state) {
  compare_operation(state, costs::division, 1.3, [](double x) { return 2.9 / x; });
}
ENTRY(division);

void square_root(benchmark::State &state) {
  compare_operation(state, costs::square_root, 1.3, [](double x) { return std::sqrt(x); });
}
ENTRY(square_root);

void transcendental(benchmark::State &state) {
  compare_operation(state, costs::transcendental, 1.3, [](double x) { return std::cos(x); });
}
ENTRY(transcendental);

[[gnu::noipa]] uint64_t identity(uint64_t value) {
  return value;
}

void call(benchmark::State &state) {
  compare_operation(state, costs::call, uint64_t{1}, identity);
}
ENTRY(call);

void load(benchmark::State &state) {
  static volatile uint64_t cell;
  compare_step(state, costs::load, [] { asm volatile("" : : "r"(cell)); });
}
ENTRY(load);

void store(benchmark::State &state) {
  [[maybe_unused]] static volatile uint64_t cell;
  compare_step(state, costs::store, [] { cell = 0; });
}
ENTRY(store);

void branch(benchmark::State &state) {
  uint64_t zero = 0;
  compare_step(state, costs::branch, [&] {
    asm volatile("" : "+r"(zero));
    if (zero != 0)
      abort();
  });
}
ENTRY(branch);

} // namespace
} // namespace sidecheck

BENCHMARK_MAIN();
