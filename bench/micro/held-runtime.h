// SPDX-License-Identifier: GPL-3.0-or-later
// Drives libhelper with its back-off held still, so that each benchmark measures one path.
#pragma once

#include "environment.h"
#include "helper.h"
#include "owner.h"
#include "testsuite/runtime/emitted.h"

#include <benchmark/benchmark.h>

#include <chrono>
#include <thread>

namespace sidecheck {

// libhelper's own clock is only roughly in nanoseconds.
inline Nanoseconds exact_time() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// Reads one word of each cache line, and passes.
template <size_t Words> uint64_t slice(const void *job, int /*report*/) {
  for (size_t i = 1; i <= Words; i += 8)
    benchmark::DoNotOptimize(+static_cast<const uint64_t *>(job)[i]);
  return 8 * (Words + 1);
}

inline void publish(sidecheck_slice_fn function) {
  if (auto *job = static_cast<sidecheck_slice_fn *>(begin_costly_job(8))) {
    *job = function;
    sidecheck_publish(job + 1);
  }
}

// Under helper=always a join waits for the helper; under helper=auto it helps.
inline bool connect(benchmark::State &state, HelperMode mode) {
  options.helper = HelperMode::always;
  sidecheck_thread.gate = 0;
  publish(slice<0>);
  fence();
  options.helper = mode;
  if (!owner.channel)
    state.SkipWithError("there is no second CPU");
  return owner.channel != nullptr;
}

inline void wait_until_asleep() {
  while (own_helper().is_awake())
    relax();
  std::this_thread::sleep_for(std::chrono::microseconds(200));
}

} // namespace sidecheck
