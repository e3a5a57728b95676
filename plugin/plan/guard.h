// SPDX-License-Identifier: GPL-3.0-or-later
// A run-time test, as plain data. Its parts are evaluated in order and short-circuit, since one
// may read memory that only an earlier one makes safe.
#pragma once

#include "model/values/comparison.h"
#include "model/values/values.h"
#include "support/gcc.h"

namespace sidecheck {

struct GuardContext;

// The least size of a page. A scan stays within the page of a datum that the loop is sure to read,
// since the loop itself may stop at a failed check before it gets to the next.
constexpr long page_bytes = 4096;
// A scan reads this much at a time, and fails on less.
constexpr long scan_block_bytes = 64;
// A loop that may end at any time runs this often before its shadow is worth a scan.
constexpr long unscanned_trips = 16;

// Finds the extremes of the data that some loads will read from one array.
struct DataScan {
  tree type;
  Polynomial first; // The lowest address that the first iteration reads.
  Polynomial last;  // The number of the last iteration, at most.
  long step, span;  // In bytes: how far each iteration moves, and how much it covers.
  Extremes extremes;
};

// Tests that AddressSanitizer would let the program touch all from the least start to the greatest
// end.
struct ShadowScan {
  std::vector<Polynomial> starts, ends;
  // Only speed depends on these: the scan fails if it would cost more than the tests that it saves.
  std::optional<Polynomial> trips;
  long least_trips = 0, bytes_per_trip = 0;
  // The variables whose scopes begin and end in the loop, so that their shadow changes.
  std::vector<tree> scoped;
  // A loop around the guard's in which the shadow stays as it is, so that what one scan has found
  // clean can be remembered for the next. It may be null.
  Loop *remembered_in = nullptr;
};

struct Guard {
  enum class Kind { all, any, inequality, multiple, comparison, data_scan, shadow_scan };

  Kind kind = Kind::all;
  std::vector<Guard> parts;
  // An inequality says that FORM is not negative. It is computed in 64 bits, as `left >= right`.
  Polynomial form;
  bool is_unsigned = false;
  // A multiple says that this many low bits of FORM are zero.
  unsigned low_bits = 0;
  // A comparison is one of the program's, on first values.
  Comparison comparison = {};
  std::shared_ptr<const DataScan> data;
  std::shared_ptr<const ShadowScan> shadow;

  static Guard always() { return {}; }
  static Guard never() { return any_of({}); }
  static Guard all_of(std::vector<Guard> parts);
  static Guard any_of(std::vector<Guard> parts);
  static Guard of(const Comparison &comparison);
  static Guard of(const std::vector<Comparison> &comparisons);
  static Guard of(std::shared_ptr<const DataScan> scan);
  static Guard of(std::shared_ptr<const ShadowScan> scan);
  // With tests on the size of its atoms, where the form could otherwise overflow.
  static Guard not_negative(const Polynomial &form, const Values &values);
  // MODULUS is a power of two.
  static Guard multiple(const Polynomial &form, const mpz_class &modulus);
  // Makes sure that FORM is within +-2^62.
  static Guard fits(const Polynomial &form, const Values &values);

  bool is_test() const { return kind != Kind::all && kind != Kind::any; }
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
  // Calls VISIT for each part that is a test.
  void for_each_test(const std::function<void(const Guard &)> &visit) const;
  // Calls VISIT for each polynomial that the guard computes.
  void for_each_form(const std::function<void(const Polynomial &)> &visit) const;
  std::string to_string(const GuardContext &context, unsigned indent = 2) const;
};

// Where a guard stands and what its atoms stand for: all that it takes to write the guard, once the
// analyses are gone.
struct GuardContext {
  // A value of the program, a quotient, or with neither what a scan finds.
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
