// SPDX-License-Identifier: GPL-3.0-or-later
// What a statement does, as far as running it late or on another thread is concerned.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// The memory that a call may touch, apart from the callee's own frame.
struct Reach {
  static constexpr unsigned argument_limit = 30;
  static constexpr unsigned all_arguments = (1U << argument_limit) - 1;
  static constexpr unsigned unknown_bytes = ~0U;

  bool anything = false;
  unsigned arguments = 0; // A bit for each argument: the object that it points into.
  unsigned bytes = 0;     // From the address in each of those arguments.
};

struct Effects {
  // It may have an effect that can be seen, or order memory, so no failed check may be pending.
  bool is_fence = false;
  // It means something else on another thread.
  bool is_thread_bound = false;
  // It means something else in another function, so not even a failure path can take it along.
  bool is_frame_bound = false;
  // It holds a check whose failure path settles earlier jobs, then ends the process.
  bool may_fail = false;
  bool sets_errno = false;
  // It may store to memory that it has not just read with the same type.
  bool may_retype = false;
  // It stores by index or pointer, perhaps only to its own frame, which a bad value would corrupt.
  bool may_scatter = false;
  bool is_recursive = false;
  // Its cycles rest on a guess at a trip count or a depth of recursion.
  bool is_unbounded = false;
  Reach reads, writes; // Of a callee. See model/memory/accesses.h for a statement's own operands.
  // Of a summarised callee.
  unsigned pointer_parameters = 0;
  double cycles = 0;

  static Effects unknown();
  // Adds the effects of OTHER, takes its cycles, and returns whether there was a new effect.
  bool absorb(const Effects &other);
};

// Under -ftrapv, through abort(): a defined effect, which libhelper's crash handler does not see.
bool may_abort_on_overflow(const gimple *statement);

Effects effects_of(const gimple *statement);

// A function's summary is an attribute of its declaration, which LTO streams and clones inherit.
std::optional<Effects> summary_of(tree function_decl);
tree summary_attribute(const Effects &summary);
inline constexpr const char *summary_attribute_name = "sidecheck summary 2";

} // namespace sidecheck
