// SPDX-License-Identifier: MIT
// A program thread's private state, and its life: attaching, thread exit, fork and process exit.
#pragma once

#include "abi.h"
#include "helper.h"
#include "policy.h"

namespace sidecheck {

// What decides the fate of a thread's `behind` jobs. Progress is counted in their bytes.
struct BehindState : Policy {
  uint32_t segment_bytes = first_segment_bytes; // Where the next segment of cheap jobs closes.
  const char *counted_to = nullptr;             // How much of the open segment `progress` includes.
  int64_t counted_gate = 0;                     // Stands in for the gate under stats=1.
  Pacer pacer;
  JobGainEstimator estimator;
};

// The same for loops checked `ahead`. Progress is counted in cycles of scanning.
struct AheadState : Policy {
  ScanGainEstimator estimator;
  bool in_loop = false;
};

struct Owner {
  Channel *channel = nullptr;
  bool retired = false; // This thread will never offload again.
  bool replaying = false;
  BehindState behind;
  AheadState ahead;
};

// A library loaded by dlopen takes its initial-exec data from a small reserve.
static_assert(sizeof(Owner) <= 320);
extern __thread Owner owner __attribute__((tls_model("initial-exec")));

// The helper reads the gate and the cursor of an owner that hangs.
inline void set_gate(int64_t gate) {
  std::atomic_signal_fence(std::memory_order_seq_cst);
  __atomic_store_n(&sidecheck_thread.gate, gate, __ATOMIC_RELAXED);
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

// The end of the open segment, or null.
inline char *cursor() {
  return reinterpret_cast<char *>(sidecheck_thread.cursor);
}

// The helper that serves this thread, which must have a channel.
inline Helper &own_helper() {
  return *owner.channel->seat->server.load(std::memory_order_relaxed);
}

// Whether the system has a CPU to spare for this thread's helper. Takes tens of microseconds.
bool has_spare_cpu();

// Whether this thread may offload now: it has a spare CPU, a channel and a helper, which are made
// here if need be. Takes tens of microseconds. The gate must be busy.
bool prepare_to_offload();

// Reports the first failure among this thread's unsettled jobs, from any point in the thread.
void replay_own_jobs();

} // namespace sidecheck
