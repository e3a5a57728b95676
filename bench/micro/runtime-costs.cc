// SPDX-License-Identifier: GPL-3.0-or-later
// What libhelper's operations take, in time and memory. costs.cc has those that the plugin plans
// with.

#include "bench/micro/held-runtime.h"

#include <array>
#include <atomic>
#include <chrono>
#include <cstring>
#include <thread>
#include <vector>

#include <sys/mman.h>
#include <unistd.h>

namespace sidecheck {
namespace {

double seconds_since(Nanoseconds start) {
  return static_cast<double>(exact_time() - start) / static_cast<double>(second);
}

// A stream of jobs. It waits when the buffer is full, so every word is really sent.
template <size_t Words> void send(benchmark::State &state) {
  if (!connect(state, HelperMode::always))
    return;
  constexpr size_t bytes = 8 * (Words + 1);
  std::array<uint64_t, Words> operands{};
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(operands);
    auto *job = static_cast<sidecheck_slice_fn *>(begin_cheap_job(bytes));
    *job = slice<Words>;
    memcpy(job + 1, operands.data(), sizeof operands);
    end_cheap_job(job + 1 + Words);
  }
  fence();
  state.counters["per_word"] = benchmark::Counter(
      Words + 1, benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert);
}
BENCHMARK(send<1>);
BENCHMARK(send<3>);
BENCHMARK(send<15>);
BENCHMARK(send<512>);

void join_with_nothing_pending(benchmark::State &state) {
  for ([[maybe_unused]] auto iteration : state)
    fence();
}
BENCHMARK(join_with_nothing_pending);

void join_a_short_run_in_place(benchmark::State &state) {
  if (!connect(state, HelperMode::automatic))
    return;
  for ([[maybe_unused]] auto iteration : state) {
    auto *job = static_cast<sidecheck_slice_fn *>(begin_cheap_job(8));
    *job = slice<0>;
    end_cheap_job(job + 1);
    fence();
  }
}
BENCHMARK(join_a_short_run_in_place);

void publish_and_join_round_trip(benchmark::State &state) {
  if (!connect(state, HelperMode::always))
    return;
  for ([[maybe_unused]] auto iteration : state) {
    publish(slice<0>);
    fence();
  }
}
BENCHMARK(publish_and_join_round_trip);

std::atomic<Nanoseconds> helper_ran_at;

void wake_up(benchmark::State &state) {
  if (!connect(state, HelperMode::always))
    return;
  double until_running = 0;
  for ([[maybe_unused]] auto iteration : state) {
    wait_until_asleep();
    const Nanoseconds start = exact_time();
    publish([](const void *, int) -> uint64_t { return helper_ran_at = exact_time(), 8; });
    state.SetIterationTime(seconds_since(start));
    fence();
    until_running += static_cast<double>(helper_ran_at - start) / static_cast<double>(second);
  }
  state.counters["until_running"] = {until_running, benchmark::Counter::kAvgIterations};
}
BENCHMARK(wake_up)->UseManualTime()->Iterations(300);

// The limit is 1 ms.
void idle_until_asleep(benchmark::State &state) {
  if (!connect(state, HelperMode::always))
    return;
  for ([[maybe_unused]] auto iteration : state) {
    publish(slice<0>);
    fence();
    const Nanoseconds start = exact_time();
    while (own_helper().is_awake())
      relax();
    state.SetIterationTime(seconds_since(start));
  }
}
BENCHMARK(idle_until_asleep)->UseManualTime()->Iterations(300)->Unit(benchmark::kMicrosecond);

double resident_kib(Channel *channel) {
  const size_t page = getpagesize();
  std::vector<unsigned char> pages((sizeof *channel + page - 1) / page);
  mincore(channel, sizeof *channel, pages.data()); // Leaves zeros if nothing is mapped there.
  return static_cast<double>(std::count(pages.begin(), pages.end(), 1) * page) / 1024;
}

// A thread that fills its whole buffer and ends. The limit is 256 KiB, and nothing afterwards.
void thread_memory(benchmark::State &state) {
  if (!connect(state, HelperMode::always))
    return;
  Channel *channel = nullptr;
  for ([[maybe_unused]] auto iteration : state)
    std::thread([&] {
      for (size_t i = 0; i < Buffer::segment_count; ++i) {
        auto *job = static_cast<sidecheck_slice_fn *>(begin_costly_job(SIDECHECK_MAX_JOB_BYTES));
        constexpr size_t words = SIDECHECK_MAX_JOB_BYTES / 8;
        sidecheck_publish(std::fill_n(job, words, slice<words - 1>));
      }
      fence();
      state.counters["resident_KiB"] = resident_kib(channel = owner.channel);
    }).join();
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
  state.counters["mapped_KiB"] = static_cast<double>(sizeof(Channel)) / 1024;
  state.counters["left_KiB"] = resident_kib(channel);
}
BENCHMARK(thread_memory)->Iterations(100)->UseRealTime()->Unit(benchmark::kMicrosecond);

void refused_job(benchmark::State &state) {
  sidecheck_thread.gate = SIDECHECK_GATE_BUSY / 4;
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(begin_cheap_job(32));
}
BENCHMARK(refused_job);

uint64_t empty_scan(const void * /*live_ins*/, uint64_t /*from*/, uint64_t to) {
  return to;
}

void refused_loop(benchmark::State &state) {
  options.helper = HelperMode::automatic;
  owner.ahead.phase = Policy::Phase::waiting;
  owner.ahead.review_at = UINT64_MAX;
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(sidecheck_ahead_begin(empty_scan, nullptr, 0, 10'000, 100, 2));
  owner.ahead = {};
}
BENCHMARK(refused_loop);

void offer_and_finish_a_loop(benchmark::State &state) {
  if (!connect(state, HelperMode::always))
    return;
  const std::array<uint64_t, 8> live_ins{};
  for ([[maybe_unused]] auto iteration : state) {
    void *loop = sidecheck_ahead_begin(empty_scan, live_ins.data(), sizeof live_ins, 100, 100, 2);
    sidecheck_ahead_next(loop, sidecheck_ahead_next(loop, 0));
  }
}
BENCHMARK(offer_and_finish_a_loop);

} // namespace
} // namespace sidecheck

BENCHMARK_MAIN();
