// SPDX-License-Identifier: GPL-3.0-or-later
// A run-time test, as plain data. Its parts are evaluated in order and short-circuit, since one
// may read memory that only an earlier one makes safe.
#pragma once

#include "model/values/comparison.h"
#include "model/values/values.h"
#include "support/gcc.h"

namespace sidecheck {

struct GuardContext;

struct Guard {
  enum class Kind { all, any, inequality, comparison };

  Kind kind = Kind::all;
  std::vector<Guard> parts;
  // An inequality says that FORM is not negative. It is computed in 64 bits, as `left >= right`.
  Polynomial form;
  bool is_unsigned = false;
  // A comparison is one of the program's, on first values.
  Comparison comparison = {};

  static Guard always() { return {}; }
  static Guard never() { return any_of({}); }
  static Guard all_of(std::vector<Guard> parts);
  static Guard any_of(std::vector<Guard> parts);
  static Guard of(const Comparison &comparison);
  static Guard of(const std::vector<Comparison> &comparisons);
  // With tests on the size of its atoms, where the form could otherwise overflow.
  static Guard not_negative(const Polynomial &form, const Values &values);
  // Makes sure that FORM is within +-2^62.
  static Guard fits(const Polynomial &form, const Values &values);

  bool is_always() const { return kind == Kind::all && parts.empty(); }
  bool is_never() const { return kind == Kind::any && parts.empty(); }
  // Plainly, by their shapes.
  bool implies(const Guard &other) const;
  // Without the tests that others make needless.
  Guard simplified() const;
  // How many tests there are, and how many a correct program is likely to run.
  unsigned size() const;
  unsigned likely_length() const;
  // Every value of the program that the guard reads.
  void collect_inputs(const Values &values, std::vector<tree> &inputs) const;
  // Calls VISIT for each polynomial that the guard computes.
  void for_each_form(const std::function<void(const Polynomial &)> &visit) const;
  std::string to_string(const GuardContext &context, unsigned indent = 2) const;
};

// Where a guard stands and what its atoms stand for: all that it takes to write the guard, once the
// analyses are gone.
struct GuardContext {
  // A value of the program, or else a quotient.
  struct Operand {
    tree expression;
    Polynomial dividend, divisor;
  };

  Loop *nest = nullptr;
  edge iteration_entry = nullptr; // Null for a guard before the loop.
  // The blocks that the guard speaks for. It computes afresh what it needs of their values.
  std::unordered_set<basic_block> blocks;
  std::map<AtomId, Operand> operands;

  GuardContext() = default;
  explicit GuardContext(const Scope &scope);
  void add_operands(const Polynomial &form, const Values &values);
  void add_operands(const Guard &guard, const Values &values);
  std::string to_string(const Polynomial &form) const;
};

// The two sides of an inequality. It holds if `left >= right`, or `left > right` when strict.
struct Sides {
  Polynomial left, right;
  bool strict = false;
};

Sides sides_of(const Polynomial &form);

// The values of the program that computing FORM reads.
void collect_inputs(const Polynomial &form, const Values &values, std::vector<tree> &inputs);

} // namespace sidecheck
