// SPDX-License-Identifier: GPL-3.0-or-later
// Whether libhelper, left to its own judgement, gains where it can and loses nothing elsewhere.
// Each kernel runs with checks off, in place and through the ABI, interleaved and each in a new
// process. `vs_plain` and `vs_off` are medians of the ratios; the limit on `vs_plain` is 1.03.

#include "kernel.h"
#include "testsuite/runtime/emitted.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <numeric>
#include <string>
#include <thread>
#include <vector>

#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sidecheck {
namespace {

enum class Build : uint8_t { off, plain, sidecheck };
enum class Condition : uint8_t { free_cpus, one_cpu, busy_cpus, eight_threads };

template <typename Check> struct Job {
  sidecheck_slice_fn slice;
  Check check;

  static uint64_t run(const void *job, int report) {
    if (static_cast<const Job *>(job)->check())
      return sizeof(Job);
    if (report != 0)
      abort();
    return 0;
  }
};

template <Build B, bool Costly, typename Check> void place(Check check) {
  void *room = nullptr;
  if (B == Build::sidecheck)
    room = Costly ? begin_costly_job(sizeof(Job<Check>)) : begin_cheap_job(sizeof(Job<Check>));
  if (room)
    (Costly ? sidecheck_publish : end_cheap_job)(new (room) Job<Check>{Job<Check>::run, check} + 1);
  else if (B != Build::off && !check())
    abort();
}

template <Build B> void join() {
  if (B == Build::sidecheck)
    fence();
}

// A chain of about ten cycles a step.
[[gnu::noipa]] double work(double x, int steps) {
  for (int step = 0; step < steps; ++step)
    x = (x * 0.99 + 0.01) * 0.999;
  return x;
}

[[gnu::noipa]] bool is_sorted(const int *values, int count) {
  return std::is_sorted(values, values + count);
}

// A check by value on every iteration of a long loop.
template <Build B> void stream(int rounds) {
  double x = 0.5;
  for (int round = 0; round < rounds; ++round, join<B>())
    for (int i = 0; i < 1000; ++i) {
      x = work(x + std::sin(i), 16);
      place<B, false>([x] { return std::atan2(std::sin(x), std::cos(x)) < 4; });
    }
}

// A check that reads a table in place, which changes after STEPS of other work. Every STRIDE-th
// entry changes; when that is most of its cache lines, moving them costs more than the check.
template <Build B, int Size, int Steps, int Stride> void lazy(int rounds) {
  std::vector<int> table(Size);
  double x = 0.5;
  for (int round = 0; round < rounds * (100'000 / Size); ++round) {
    place<B, true>([values = table.data()] { return is_sorted(values, Size); });
    x = work(x, Steps);
    join<B>();
    for (int i = 0; i < Size; i += Stride)
      static_cast<volatile int &>(table[i]) = 0;
  }
}

// A check that is barely dearer than sending it.
template <Build B> void trivial(int rounds) {
  double x = 0.5;
  for (int round = 0; round < rounds; ++round, join<B>())
    for (int i = 0; i < 5000; ++i) {
      x = work(i, 24);
      place<B, false>([x] { return std::sqrt(x) < 1e9; });
    }
}

struct Indices {
  const unsigned *index;
  unsigned size;
};

[[gnu::noipa]] uint64_t scan_indices(const void *live_ins, uint64_t from, uint64_t to) {
  const auto [index, size] = *static_cast<const Indices *>(live_ins);
  return std::find_if(index + from, index + to, [size = size](unsigned i) { return i >= size; }) -
         index;
}

// A loop of about 50 microseconds with indices from memory, and a gap as long.
template <Build B> void scatter(int rounds) {
  constexpr uint64_t trips = 60'000;
  constexpr uint64_t strip = 2048;
  std::vector<unsigned> bins(4096);
  std::vector<unsigned> index(trips);
  for (uint64_t i = 0; i < trips; ++i)
    index[i] = i * 2654435761U % bins.size();
  const Indices indices{index.data(), static_cast<unsigned>(bins.size())};
  for (int round = 0; round < rounds; ++round) {
    void *loop = B == Build::sidecheck ? sidecheck_ahead_begin(scan_indices, &indices,
                                                               sizeof indices, trips, strip, 2)
                                       : nullptr;
    const auto next = [&](uint64_t i) {
      if (loop)
        return sidecheck_ahead_next(loop, i);
      return B == Build::off ? trips : scan_indices(&indices, i, std::min(i + strip, trips));
    };
    for (uint64_t i = 0, watermark = 0; (watermark = next(i)) > i;)
      for (; i < watermark; ++i)
        ++bins[index[i]];
    benchmark::DoNotOptimize(work(bins[0], 15'000));
  }
}

using Kernel = void (*)(int rounds);

template <typename Body> pid_t spawn(Body body) {
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    body();
    _exit(0);
  }
  return child;
}

void run_under(Condition condition, Kernel kernel) {
  constexpr int rounds = 1200;
  if (condition == Condition::one_cpu) {
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    CPU_SET(sched_getcpu(), &cpus);
    sched_setaffinity(0, sizeof cpus, &cpus);
  }
  if (condition != Condition::eight_threads)
    return kernel(rounds);
  std::array<std::thread, 8> threads;
  for (std::thread &thread : threads)
    thread = std::thread(kernel, rounds / 4);
  for (std::thread &thread : threads)
    thread.join();
}

double seconds_under(Condition condition, Kernel kernel) {
  const Nanoseconds start = kernel::time();
  int status = 0;
  waitpid(spawn([&] { run_under(condition, kernel); }), &status, 0);
  if (status != 0)
    abort();
  return static_cast<double>(kernel::time() - start) / static_cast<double>(second);
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

void compare(benchmark::State &state, Condition condition, std::array<Kernel, 3> builds) {
  // Rivals take every CPU but the program's own.
  std::vector<pid_t> rivals(
      condition == Condition::busy_cpus ? std::thread::hardware_concurrency() - 1 : 0);
  for (pid_t &rival : rivals)
    rival = spawn([] {
      for (;;)
        benchmark::DoNotOptimize(work(0, 1000));
    });
  std::vector<double> over_off;
  std::vector<double> over_plain;
  for ([[maybe_unused]] auto iteration : state) {
    const double off = seconds_under(condition, builds[0]);
    const double plain = seconds_under(condition, builds[1]);
    const double ours = seconds_under(condition, builds[2]);
    state.SetIterationTime(ours);
    over_off.push_back(ours / off);
    over_plain.push_back(ours / plain);
  }
  for (const pid_t rival : rivals) {
    kill(rival, SIGKILL);
    waitpid(rival, nullptr, 0);
  }
  state.counters["vs_off"] = median(over_off);
  state.counters["vs_plain"] = median(over_plain);
}

void add(const std::string &name, std::array<Kernel, 3> builds) {
  for (const auto &[condition, suffix] :
       {std::pair{Condition::free_cpus, "/free_cpus"}, std::pair{Condition::one_cpu, "/one_cpu"},
        std::pair{Condition::busy_cpus, "/busy_cpus"},
        std::pair{Condition::eight_threads, "/eight_threads"}})
    benchmark::RegisterBenchmark((name + suffix).c_str(), compare, condition, builds)
        ->UseManualTime()
        ->Iterations(7)
        ->Unit(benchmark::kMillisecond);
}

template <int Size, int Steps, int Stride> void add_lazy(const std::string &name) {
  add(name, {lazy<Build::off, Size, Steps, Stride>, lazy<Build::plain, Size, Steps, Stride>,
             lazy<Build::sidecheck, Size, Steps, Stride>});
}

} // namespace
} // namespace sidecheck

int main(int argc, char **argv) {
  using namespace sidecheck;
  add("stream", {stream<Build::off>, stream<Build::plain>, stream<Build::sidecheck>});
  add("trivial", {trivial<Build::off>, trivial<Build::plain>, trivial<Build::sidecheck>});
  add("scatter", {scatter<Build::off>, scatter<Build::plain>, scatter<Build::sidecheck>});
  add_lazy<2000, 250, 500>("lazy_1us");
  add_lazy<100'000, 15'000, 100'000>("lazy_50us");
  add_lazy<2000, 100, 16>("lazy_rewritten");
  add_lazy<2000, 0, 500>("lazy_joined_at_once");
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
