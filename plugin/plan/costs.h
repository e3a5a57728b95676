// SPDX-License-Identifier: GPL-3.0-or-later
// What things cost the main thread, in cycles. Includes no GCC header.
#pragma once

namespace sidecheck::costs {

// Handing work over. bench/micro measures these.
constexpr double word = 3;          // Writing 8 bytes to the circular buffer.
constexpr double copied_word = 1.5; // The same, as part of a block copy.
constexpr double job = 6;           // Taking room for a job, and its slice pointer.
constexpr double publication = 100; // Passing a segment on at once.
constexpr double join = 700;        // A round trip between two cores.
constexpr double idle_join = 1;     // Finding that no job is pending.
constexpr double wake_up = 14000;   // Waking a helper that sleeps.

constexpr double tag = 2;          // Marking a check as reached in a strip.
constexpr double strip_step = 1.5; // Counting one iteration of a strip.
constexpr double strip = 120;      // Opening a strip, and closing it.
constexpr double overlap_test = 2; // Comparing two ranges of addresses.

// Statements: between throughput and latency, as in code with some parallelism.
constexpr double simple = 0.5;
constexpr double load = 0.5;
constexpr double store = 1;
constexpr double branch = 1;
constexpr double multiplication = 1;
constexpr double floating_point = 2;
constexpr double division = 10;
constexpr double square_root = 12;
constexpr double transcendental = 50;
constexpr double call = 5;
constexpr double unknown_call = 40;

// The iterations assumed of a loop, or calls of a recursion, about which nothing is known.
constexpr double unknown_trips = 1024;

} // namespace sidecheck::costs
