// SPDX-License-Identifier: MIT
// All the memory that one owner shares with its helper: one mapping, freed when the thread ends.
#pragma once

#include "abi.h"
#include "buffer.h"
#include "governor.h"
#include "scan.h"
#include "shares.h"

#include <array>
#include <atomic>
#include <type_traits>

namespace sidecheck {

class Helper;
struct Seat;

struct Channel {
  Buffer buffer;
  Scan scan;

  // The owner's own.
  Shares shares;
  JoinTimes join_times;
  std::array<Governor, 2> governors; // For `behind` and for `ahead`.
  Nanoseconds stalled;               // Waiting for a helper that had lost its CPU.
  Nanoseconds staffed_at;            // When it was last given the best helper.

  alignas(separation) const volatile sidecheck_thread_state *owner;
  Seat *seat;
  size_t stack_room; // What the owner's slices may need.

  // The helper's note of when Buffer::activity last changed.
  uint64_t activity;
  Nanoseconds active_at;
};

static_assert(sizeof(Channel) <= size_t{256} * 1024);
static_assert(std::is_trivially_destructible_v<Channel>);

// A channel's entry in the process's table. Other owners read it, so it outlives the channel.
struct alignas(separation) Seat {
  std::atomic<Channel *> channel; // Null if the seat is vacant.
  std::atomic<Helper *> server;   // The helper that serves it now.
  // The owner's choice. The server passes the channel on to this one, between two
  // jobs, or unmaps it if this is null.
  std::atomic<Helper *> wanted;

  // The owner's latest signs of life, for counting the threads that need a CPU or a helper.
  std::atomic<Nanoseconds> seen_at, offloaded_at;
  int cpu;
};

inline std::array<Seat, 256> seats;

} // namespace sidecheck
