// SPDX-License-Identifier: MIT
// The process's helpers, and which of them serves each thread. Every signal must be blocked while
// these run. testsuite/runtime/pool.pml models how a channel changes hands.
#pragma once

#include "helper.h"

namespace sidecheck::pool {

// Whether a helper could have a CPU, if the calling thread asked for one.
bool has_spare_cpu(const Channel *channel);

// Gives the calling thread the best helper that the machine allows now, starting one and mapping
// CHANNEL if need be. Says whether there is any. BLOCKED is what the program had blocked.
bool provide_helper(Channel *&channel, kernel::Signals blocked);

// Gives up a channel whose buffer is closed. The helpers end with the last one, so that they never
// keep the process alive.
void disconnect(Channel &channel);

// Ends the helpers for good, at exit or unloading, and reports a check that another thread has
// overtaken.
void shut_down();

// In a forked child: forgets the helpers, and unmaps every channel but KEPT.
void forget(const Channel *kept);

} // namespace sidecheck::pool
