// SPDX-License-Identifier: GPL-3.0-or-later
// Finds libhelper's state for the calling thread afresh after every call.
//
// GCC takes the address of a thread-local variable to be constant throughout a function, and keeps
// it in a register. But a fiber may yield in one thread and resume in another, and would then send
// jobs to the first thread's buffer and join the second's.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

unsigned find_thread_state_afresh(function *fun);

} // namespace sidecheck
