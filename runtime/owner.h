// SPDX-License-Identifier: MIT
// A program thread's private state, and its life: attaching, thread exit, fork and process exit.
#pragma once

#include "abi.h"
#include "channel.h"
#include "governor.h"

namespace sidecheck {

// What decides the fate of a thread's `behind` jobs.
struct BehindState {
  enum class Phase : uint8_t {
    surveying, // Jobs run in place, measured.
    waiting,   // Jobs run in place until `survey_at`.
    offloading,
    refusing, // The governor has backed off.
    resting,  // The helper has.
  };

  Phase phase = Phase::surveying;
  Patience survey_patience;
  uint32_t segment_bytes = first_segment_bytes; // Where the next segment of cheap jobs closes.
  uint64_t progress = 0;                        // Bytes of jobs met so far.
  uint64_t review_at = 0;                       // The progress at which to look at the clock.
  const char *counted_to = nullptr;             // How much of the open segment `progress` includes.
  int64_t counted_gate = 0;                     // Stands in for the gate under stats=1.
  Nanoseconds survey_at = 0;
  Pacer pacer;
  Survey survey;
  Governor governor;
};

// The same for loops checked `ahead`. Work is counted in cycles of scanning.
struct AheadState {
  int64_t refusal = 0; // Work to turn down before the next review.
  int64_t offered = 0; // Work met since the last review,
  int64_t wasted = 0;  // and what it cost this thread all the same.
  int64_t cycles_per_iteration = 0;
  Nanoseconds reviewed_at = 0;
  Patience patience;
  bool offloads = false;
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
static_assert(sizeof(Owner) <= 256);
extern __thread Owner owner __attribute__((tls_model("initial-exec")));

// Whether this thread is writing a job or is inside libhelper: the caller has interrupted it, or
// is nested in a slice. Refused jobs count the gate down a little.
inline bool gate_is_busy(int64_t gate) {
  return gate > SIDECHECK_GATE_BUSY / 2;
}

// The end of the open segment, or null. The helper reads the cursor of an owner that hangs.
inline char *cursor() {
  return reinterpret_cast<char *>(sidecheck_thread.cursor);
}

// Whether this thread may offload now: it has a spare CPU, a channel and a helper, which are made
// here if need be. Takes tens of microseconds. The gate must be busy.
bool prepare_to_offload();

// Reports the first failure among this thread's unsettled jobs, from any point in the thread.
void replay_own_jobs();

} // namespace sidecheck
