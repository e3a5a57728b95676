// SPDX-License-Identifier: GPL-3.0-or-later
// What `behind` needs to know of the current function as a whole.
#pragma once

#include "model/cfg/blocks.h"
#include "model/cfg/frequency.h"
#include "model/cfg/operands.h"
#include "model/checks/check.h"
#include "model/effects/effects.h"
#include "model/values/loop-bounds.h"

namespace sidecheck::behind {

// One use of a variable that lives in memory, in this frame or on this thread.
struct Mention {
  enum class Use { read, write, address, end_of_life };

  gimple *statement;
  tree variable;
  Use use;
};

std::vector<Mention> mentions_in(gimple *statement);

// It is valid until the function changes. A statement's UID is its position in the layout.
class FunctionInfo {
public:
  explicit FunctionInfo(const Options &options);

  const Options &options() const { return options_; }
  const Layout &layout() const { return layout_; }
  // These leave out the checks that cannot run late, such as tests for overflow.
  const std::unordered_map<const gimple *, Check> &checks() const { return checks_; }

  // The check that STATEMENT is, if any.
  const Check *check_at(const gimple *statement) const;
  // Whether BRANCH leads to a handler that does not return.
  bool is_failure(edge branch) const;
  // Whether BLOCK starts a failure path that ends the process.
  bool starts_fatal_path(basic_block block) const { return fatal_.count(block) != 0; }

  // The same as effects_of(), except that setting errno is a fence in a function that looks at
  // errno.
  Effects effects(const gimple *statement) const;

  const std::vector<Mention> &mentions_of(tree variable) const { return mentions_.at(variable); }

  double runs(basic_block block) const { return frequencies_.runs(block); }
  double trips(class loop *loop) const { return frequencies_.trips(loop); }

  // The bounds of NEST and its inner loops, as seen from POINT. No check counts as a bound, since
  // it may move.
  LoopBounds bounds_of(Loop *nest, Availability point) const;
  LoopBounds bounds_on_entry_to(Loop *nest) const {
    return bounds_of(nest, Availability::on_entry_to(nest));
  }

  // Counts STEPS of analysis. Returns false once the function has had its share.
  bool spend(size_t steps) const { return (budget_ -= static_cast<long>(steps)) > 0; }

private:
  struct NestValues {
    NestValues(const Layout &layout, Loop *nest)
        : scope(layout, nest, Extent::nest), values(layout, &scope) {}

    Scope scope;
    Values values;
  };

  const Options &options_;
  const Layout layout_;
  std::unordered_map<const gimple *, Check> checks_;
  mutable std::unordered_map<Loop *, NestValues> nests_;
  std::unordered_set<basic_block> fatal_;
  std::unordered_map<tree, std::vector<Mention>> mentions_;
  bool uses_errno_ = false;
  mutable Frequencies frequencies_;
  mutable long budget_ = 0;
};

} // namespace sidecheck::behind
