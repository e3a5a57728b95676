// SPDX-License-Identifier: MIT
// All the memory that one owner shares with the helper: one mapping, freed when the thread ends.
#pragma once

#include "abi.h"
#include "buffer.h"
#include "scan.h"
#include "shares.h"

#include <array>
#include <atomic>
#include <type_traits>

namespace sidecheck {

struct Channel {
  // Lets the owner report a check that it overtook into endless recursion. It comes first, so that
  // its lowest page can be a guard.
  std::array<char, size_t{120} * 1024> signal_stack;

  Buffer buffer;
  Scan scan;
  Shares shares;

  alignas(separation) const volatile sidecheck_thread_state *owner;
  std::atomic<bool> retired; // The owner has gone, and the helper may unmap this.

  // The helper's note of when Buffer::activity last changed.
  uint64_t activity;
  Nanoseconds active_at;
};

static_assert(sizeof(Channel) <= size_t{256} * 1024);
static_assert(std::is_trivially_destructible_v<Channel>);

} // namespace sidecheck
