// SPDX-License-Identifier: MIT
// What handing work over costs the owner, in cycles, between two cores that share their last cache.
// bench/micro/costs measures each entry. The plugin plans with this table, and libhelper estimates
// with it. Cores that are further apart pay several times as much, which the governor finds out.
#pragma once

namespace sidecheck::costs {

constexpr double word = 3;          // Writing 8 bytes to the circular buffer.
constexpr double copied_word = 1.5; // The same, as part of a block copy.
constexpr double job = 7;           // Taking room for a job, and its slice pointer.
constexpr double publication = 110; // Passing a segment on at once.
constexpr double join = 350;        // A round trip between two cores.
constexpr double idle_join = 1;     // Finding that no job is pending.
constexpr double strip = 80;        // Opening a strip, and closing it.
constexpr double wake_up = 12000;   // Waking a helper that sleeps.

// How long an idle helper spins: enough to bridge the gaps between loops checked ahead.
constexpr double until_asleep = 1'200'000;

} // namespace sidecheck::costs
