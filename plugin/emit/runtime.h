// SPDX-License-Identifier: GPL-3.0-or-later
// libhelper as emitted code sees it, and the layout of a job. The protocol is in runtime/abi.h.
#pragma once

#include "emit/code.h"

#define SIDECHECK_ABI_CONSTANTS_ONLY
#include "../runtime/abi.h"

namespace sidecheck {

constexpr HOST_WIDE_INT word_bytes = sizeof(uint64_t);

// The fields of sidecheck_thread.
tree thread_gate();
tree thread_cursor();
tree thread_pending();
tree min_job_cycles();

tree reserve_function();
tree reserve_cheap_function();
tree reserve_strip_function();
tree publish_function();
tree dispatch_function();
tree join_function();
tree ahead_begin_function();
tree ahead_next_function();
// Weak: a function that a predicate might call needs no libhelper if none does.
tree failing_function();
// Weak as well.
tree leaving_function();

// For the option `count`.
tree thread_counters();
tree find_counters_function();
tree write_counts_function();

// Hands out the offsets within a job, after its slice pointer.
class JobLayout {
public:
  HOST_WIDE_INT add(HOST_WIDE_INT bytes);
  HOST_WIDE_INT add(tree type);
  // A multiple of 8.
  HOST_WIDE_INT bytes() const;

private:
  HOST_WIDE_INT end_ = word_bytes;
};

void store_in_job(Code &code, tree job, HOST_WIDE_INT offset, tree value);
tree load_from_job(Code &code, tree job, HOST_WIDE_INT offset, tree type);
// BYTES bytes of any type, as one aggregate.
tree bytes_at(tree pointer, HOST_WIDE_INT offset, HOST_WIDE_INT bytes);

// Counts a job of BYTES and jumps to REFUSED, if the gate is closed.
void pass_gate(Code &code, tree bytes, basic_block refused);

// Takes room in the open segment, or else from the function RESERVE, for checks that cost CYCLES.
// Leaves the gate busy, or jumps to REFUSED.
tree take_room(Code &code, tree reserve, HOST_WIDE_INT bytes, double cycles, basic_block refused);

} // namespace sidecheck
