// SPDX-License-Identifier: GPL-3.0-or-later
// The solver's own form of a constraint: low <= sum <= high.  Keeping both sides in one row makes
// parallel constraints merge, and an equality is just a row whose sides have met.
#pragma once

#include "omega/form.h"
#include "omega/integer.h"

#include <optional>
#include <vector>

namespace sidecheck::omega {

// The integers between two ends, inclusive.  A missing end is infinite.
struct Interval {
  std::optional<Integer> low, high;

  static Interval point(const Integer &value) { return {value, value}; }
  bool is_empty() const { return low && high && *high < *low; }
  bool is_point() const { return low && high && *low == *high; }
  bool is_everything() const { return !low && !high; }
  bool contains(const Integer &value) const {
    return (!low || *low <= value) && (!high || value <= *high);
  }
  // The member of least magnitude.  The interval must not be empty.
  Integer nearest_zero() const;

  // Returns whether the interval shrank.
  bool intersect(const Interval &other);
  // Widens to hold x + FACTOR * y for every member x and every y in OTHER.
  void add(const Integer &factor, const Interval &other);
  void shift(const Integer &amount);
  // The least interval that holds FACTOR * x for every member x.
  Interval times(const Integer &factor) const;
  // Every x for which DIVISOR * x is a member.
  Interval divided_by(const Integer &divisor) const;
};

struct Entry {
  unsigned variable;
  Integer coefficient;

  bool operator==(const Entry &other) const {
    return variable == other.variable && coefficient == other.coefficient;
  }
};

// Sorted by variable, with no zero coefficient.
using Sum = std::vector<Entry>;
// A value, or an interval, for each variable.
using Point = std::vector<Integer>;
using Box = std::vector<Interval>;

// Sorts ENTRIES, merges repeated variables and drops zeros.
Sum make_sum(std::vector<Entry> entries);
Sum make_sum(const std::vector<Term> &terms);
Form make_form(const Sum &sum, const Integer &constant);
// A * X + B * Y, for non-zero A and B.
Sum combine(const Integer &a, const Sum &x, const Integer &b, const Sum &y);
Integer evaluate(const Sum &sum, const Point &point);
// The values that SUM takes in BOX, leaving out the term in SKIPPED.
Interval evaluate(const Sum &sum, const Box &box, std::optional<unsigned> skipped = std::nullopt);

// The coefficient of VARIABLE, or null if it is zero.
inline const Integer *coefficient_of(const Sum &sum, unsigned variable) {
  for (const Entry &entry : sum)
    if (entry.variable >= variable)
      return entry.variable == variable ? &entry.coefficient : nullptr;
  return nullptr;
}

struct Row {
  Sum sum;
  Interval range;

  // Makes the coefficients coprime and the first one positive, rounding the range inwards.
  void normalise();
  // The values of ENTRY's variable that this row allows when the others lie in BOX.
  Interval allowed(const Entry &entry, const Box &box) const;
};

// The consequence of ROW and OTHER, which both mention VARIABLE, that does not mention it.
Row cancel(const Row &row, const Row &other, unsigned variable);

} // namespace sidecheck::omega
