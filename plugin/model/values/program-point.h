// SPDX-License-Identifier: GPL-3.0-or-later
// The range of addresses that an access covers, and the trips of its loop, as expressions that can
// be evaluated before either runs. All are GENERIC, in sizetype.
#pragma once

#include "model/slices/predicate.h"

namespace sidecheck::behind {

struct AddressRange {
  tree low, high; // The first byte, and the one after the last.
  // Set if this many bytes from `low` on are there to be read whenever the loop starts, or the
  // statement runs. They are all that it reads.
  tree readable_bytes = NULL_TREE;
};

// Whether NAME, an integer or a pointer, takes a constant step in each iteration of LOOP.
bool is_induction(class loop *loop, tree name, affine_iv &induction);

// A point of the program, and the values that are known there.
class ProgramPoint {
public:
  // After the prefix of PREDICATE.
  ProgramPoint(const FunctionInfo &info, const Predicate &predicate);
  // On entry to LOOP.
  ProgramPoint(const FunctionInfo &info, class loop *loop);
  // Right before any statement, with all of its operands.
  explicit ProgramPoint(const FunctionInfo &info);
  // At the start of a function that has no checks.
  static ProgramPoint on_entry();

  // EXPRESSION in terms of known values, or null. It is safe to evaluate even if the program does
  // not get as far.
  tree express(tree expression) const;

  // The most times that LOOP's latch runs, or null. If it is set, EXIT receives the one that says
  // so.
  tree latch_runs(class loop *loop, edge *exit = nullptr) const;

  // What ACCESS covers in one run of LOOP, its innermost; with a null LOOP, in one execution.
  std::optional<AddressRange> range_of(const Access &access, class loop *loop) const;

private:
  static constexpr int deepest = 10;
  // With these limits no range wraps around, and no loop that reads memory goes further.
  static constexpr HOST_WIDE_INT longest_step = HOST_WIDE_INT_1 << 16;
  static constexpr HOST_WIDE_INT max_trips = HOST_WIDE_INT_1 << 44;

  // In iteration N a value is between `start + N * step` and that plus `slack`.
  struct Linear {
    tree start;
    HOST_WIDE_INT step;
    tree slack = size_zero_node;
  };

  ProgramPoint() = default;

  static std::optional<HOST_WIDE_INT> small_constant(tree value);
  static tree arithmetic_of(tree name);
  tree express(tree expression, int depth) const;
  tree latch_runs_by(class loop *loop, edge exit) const;

  // In address-ranges.cc.
  std::optional<Linear> linear(tree value, class loop *loop, int depth) const;
  std::optional<Linear> combination(tree value, class loop *loop, int depth) const;
  std::optional<Linear> quotient(tree value, class loop *loop, int depth) const;
  std::optional<Linear> address(tree reference, class loop *loop, int depth) const;
  std::optional<AddressRange> swept(const Linear &first, tree bytes, basic_block block) const;

  const FunctionInfo *info_ = nullptr;
  std::function<bool(gimple *)> knows_;
};

} // namespace sidecheck::behind
