// SPDX-License-Identifier: GPL-3.0-or-later
// What a check is about, and what follows when it fails.
#pragma once

#include <cstddef>

namespace sidecheck {

// Functions' attributes hold these numbers, so a new kind goes last.
enum class Kind {
  assertion,
  library,
  bounds,
  null,
  divisor,
  trap,
  exception,
  contract,
  other,
  overflow,
  shift,
  pointer_overflow,
  object_size,
  alignment,
  vptr,
  invalid_value,
  nonnull,
  vla_bound,
  float_cast,
  builtin,
  unreachable,
  do_loop,
  pointer,
  recursion,
  allocation,
  array_temporary,
  address,
  fortify,
};

// The word that reports use.
constexpr const char *name_of(Kind kind) {
  constexpr const char *names[] = {"assert",        "library",         "bounds",
                                   "null",          "divisor",         "trap",
                                   "throw",         "contract",        "other",
                                   "overflow",      "shift",           "pointer-overflow",
                                   "object-size",   "alignment",       "vptr",
                                   "invalid-value", "nonnull",         "vla-bound",
                                   "float-cast",    "builtin",         "unreachable",
                                   "do-loop",       "pointer",         "recursion",
                                   "allocation",    "array-temporary", "address",
                                   "fortify"};
  static_assert(sizeof names / sizeof *names == static_cast<size_t>(Kind::fortify) + 1);
  return names[static_cast<size_t>(kind)];
}

// What the handler does once the check has failed. Each outcome promises less than the last.
enum class Outcome {
  ends_process, // All of its failure path is on the closed lists of model/effects/.
  exits,        // It ends the process, but first runs atexit functions or a terminate handler.
  leaves,       // It does not return, but may throw or jump.
  returns,
};

} // namespace sidecheck
