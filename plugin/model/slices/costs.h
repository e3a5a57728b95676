// SPDX-License-Identifier: GPL-3.0-or-later
// What things cost the main thread, in cycles. bench/micro/costs measures the machine against it.
// Includes no GCC header.
#pragma once

#include "../runtime/costs.h" // Those of handing work over.

namespace sidecheck::costs {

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

// Code that the plugin emits.
constexpr double tag = store + 2 * simple;     // Marking a check as reached in a strip.
constexpr double strip_step = simple + branch; // Counting one iteration of a strip.
constexpr double overlap_test = 2 * branch;    // Comparing two ranges of addresses.

// The iterations assumed of a loop, or calls of a recursion, about which nothing is known.
constexpr double unknown_trips = 1024;

} // namespace sidecheck::costs
