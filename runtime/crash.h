// SPDX-License-Identifier: MIT
// Signals. A thread that has overtaken a failed check may crash; the check is reported first.
#pragma once

#include <csignal>
#include <cstddef>

namespace sidecheck {

// Puts a handler in front of the program's own for each fault. Only the first call acts.
void catch_faults();

// Takes the handlers out again, unless the program has replaced them.
void release_faults();

// Lets faults, and no other signal, reach the calling thread.
void unblock_faults();

// Whether a fault would kill a thread with these signals BLOCKED before its checks are reported.
bool blocks_faults(const sigset_t &blocked);

// Gives the calling thread a stack for signal handlers, unless it has one.
void use_signal_stack(char *stack, size_t bytes);
void leave_signal_stack(const char *stack);

// Whether a thread with these signals BLOCKED may be in a handler, where it must not allocate.
bool may_be_in_signal_handler(const sigset_t &blocked);

} // namespace sidecheck
