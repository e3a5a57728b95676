// SPDX-License-Identifier: MIT
// Where to divide a job, so that the helper and the owner finish together.
//
// The helper gets the first units and the owner runs the rest when it joins. Each site's share is
// learnt from its joins: claiming units as they go would cost both threads a cache miss each time.
#pragma once

#include "machine.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace sidecheck {

// Only the owner uses it. Lives in zero-filled memory.
class alignas(separation) Shares {
public:
  // How many of UNITS the owner should keep, in a job of the slice at SITE.
  uint64_t kept(uintptr_t site, uint64_t units) {
    constexpr unsigned function_alignment = 16;
    latest_ = &offsets_[site / function_alignment % offsets_.size()];
    return static_cast<uint64_t>(__uint128_t{units} * (first + *latest_) / whole);
  }

  // After a join. With equal steps the share settles where the helper is late half of the time.
  void learn(bool helper_was_in_time) {
    if (latest_)
      *latest_ = static_cast<int8_t>(
          std::clamp(*latest_ + (helper_was_in_time ? -1 : 1), -first, most - first));
    latest_ = nullptr;
  }

private:
  static constexpr int whole = 64, first = whole / 4, most = whole * 3 / 4;

  std::array<int8_t, 61> offsets_; // From the first guess. Sites that collide share one.
  int8_t *latest_;
};

} // namespace sidecheck
