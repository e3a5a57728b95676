// SPDX-License-Identifier: GPL-3.0-or-later
// What a statement may do. Every placement asks here, about ordinary code and failure paths alike.
//
// A value that nobody has filled in says that the statement may do anything. Knowledge only narrows
// that, and comes from the closed lists in known-calls.cc, from the summaries of the program's own
// functions, and from what GCC has found out.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// The memory that a call may touch, apart from the callee's own frame.
struct Reach {
  static constexpr unsigned argument_limit = 30;
  static constexpr unsigned all_arguments = (1U << argument_limit) - 1;
  static constexpr unsigned unknown_bytes = ~0U;

  bool anything = true;
  unsigned arguments = 0; // Each bit stands for the object that an argument points into.
  unsigned bytes = 0;     // How far it goes from the address in each of those arguments.

  static Reach nothing() { return {false, 0, 0}; }
  static Reach through(unsigned arguments) { return {false, arguments, unknown_bytes}; }
  bool is_empty() const { return !anything && arguments == 0; }
};

struct Effects {
  // It may have an effect that can be seen, or order memory, so no failed check may be pending.
  bool is_fence = true;
  // It may throw, jump or run unknown code of the program's, so a failure path that holds it is not
  // sure to end the process.
  bool may_divert = true;
  // Control may never reach the next statement, for some other reason than a signal.
  bool may_not_return = true;
  // It may raise a signal if it is given operands that the program would not give it.
  bool may_fault = true;
  // It may raise a floating-point exception, which sets a flag or traps.
  bool may_raise_exception = true;
  // It may free memory, or let another thread do so.
  bool may_free = true;
  // It means something else on another thread.
  bool is_thread_bound = true;
  // It means something else in another function, so it cannot be copied into a slice.
  bool is_frame_bound = true;
  // It holds a check. Unless it is a fence, that check's failure path settles earlier jobs and then
  // ends the process.
  bool may_fail = true;
  bool sets_errno = true;
  // It may store to memory that it has not just read with the same type.
  bool may_retype = true;
  // It stores by index or pointer, so a bad value could make it corrupt memory.
  bool may_scatter = true;
  // It may lead to a recursion, whose depth nothing bounds.
  bool is_recursive = true;
  // Its cycles rest on a guess at a trip count or at a depth of recursion.
  bool is_unbounded = true;
  // These leave out the statement's own operands, which model/memory/accesses.h adds.
  Reach reads, writes;

  // Only a summary has these two.
  unsigned pointer_parameters = 0;
  double cycles = 0;

  // The effects of a statement that only computes a value.
  static Effects none();
  // The effects of a call to an unknown function, which has a frame of its own.
  static Effects of_unknown_call();

  // Adds the flags of OTHER, and returns whether any was new.
  bool add_flags(const Effects &other);
  // Adds its reach too, and takes over its cycles.
  bool absorb(const Effects &other);
};

Effects effects_of(const gimple *statement);

// Whether STATEMENT may change memory that the program can see. GCC takes more calls for stores.
bool may_write(const gimple *statement);

// Whether any statement of BLOCK may free memory.
bool may_free(basic_block block);

// A function's summary is an attribute of its declaration, which LTO streams and clones inherit.
std::optional<Effects> summary_of(tree function_decl);
tree summary_attribute(const Effects &summary);
inline constexpr const char *summary_attribute_name = "sidecheck summary 3";

} // namespace sidecheck
