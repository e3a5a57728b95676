// SPDX-License-Identifier: MIT
// What handing work over costs the owner, in cycles. bench/micro/costs measures each entry. The
// plugin plans with this table, and libhelper surveys with it.
#pragma once

namespace sidecheck::costs {

constexpr double word = 3;          // Writing 8 bytes to the circular buffer.
constexpr double copied_word = 1;   // The same, as part of a block copy.
constexpr double job = 6;           // Taking room for a job, and its slice pointer.
constexpr double publication = 100; // Passing a segment on at once.
constexpr double join = 700;        // A round trip between two cores.
constexpr double idle_join = 1;     // Finding that no job is pending.
constexpr double strip = 120;       // Opening a strip, and closing it.
constexpr double wake_up = 14000;   // Waking a helper that sleeps.

// How long an idle helper spins: enough to bridge the gaps between loops checked ahead.
constexpr double until_asleep = 1'200'000;

} // namespace sidecheck::costs
