// SPDX-License-Identifier: GPL-3.0-or-later
// A conjunction of linear constraints over the integers, decided by Pugh's Omega test.
//
//   System system(2);                                  // i, n
//   system.add_inequality({{{1, 1}, {0, -1}}, -1});    // n - i - 1 >= 0
//   system.add_inequality({{{0, 1}, {1, -1}}, 0});     // i - n >= 0
//   Budget budget(10000);
//   system.satisfiable(budget);                        // Answer::no
//
// `no` and `yes` are exact.  A query gives up when its budget runs out, and at once when it can
// see that the budget would.
#pragma once

#include "omega/form.h"
#include "omega/row.h"

#include <optional>
#include <vector>

namespace sidecheck::omega {

struct Solution {
  Answer exists;
  std::vector<mpz_class> values; // One for each variable, if a solution exists.
};

// With `yes` both ends are attained, and a missing end means that there is none.  With `gave_up`
// the ends that are present still hold, but may be loose.
struct Bounds {
  Answer satisfiable;
  std::optional<mpz_class> lower, upper;
};

class System {
public:
  explicit System(unsigned variables) : variables_(variables) {}

  // A constraint that names a variable beyond the last one adds variables up to it.
  void add_inequality(const Form &form); // form >= 0
  void add(Row row);

  Answer satisfiable(Budget &budget) const;
  // Also finds a witness, preferring values near zero.
  Solution solve(Budget &budget) const;
  Bounds bounds(const Form &form, Budget &budget) const;

private:
  void add_variables_of(const Form &form);
  Bounds bounds_of(unsigned variable, Budget &budget) const;

  unsigned variables_;
  std::vector<Row> rows_;
};

} // namespace sidecheck::omega
