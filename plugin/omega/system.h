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
#include <string>
#include <vector>

namespace sidecheck::omega {

struct Piece;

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

  unsigned variables() const { return variables_; }
  unsigned add_variable() { return variables_++; }
  // A constraint that names a variable beyond the last one adds variables up to it.
  void add_inequality(const Form &form); // form >= 0
  void add_equality(const Form &form);   // form == 0
  void add(Row row);
  void add(const System &other);

  // The constraints, with each form >= 0 or == 0.
  std::vector<Form> inequalities() const;
  std::vector<Form> equalities() const;
  // As in "0 <= i - 2*j <= 7, n = 4".  Variables without a name are x0, x1, ...
  std::string to_string(const std::vector<std::string> &names = {}) const;

  Answer satisfiable(Budget &budget) const;
  // Also finds a witness, preferring values near zero.
  Solution solve(Budget &budget) const;
  // Whether FORM >= 0 in every solution.
  Answer implies(const Form &form, Budget &budget) const;
  Bounds bounds(const Form &form, Budget &budget) const;
  Bounds bounds(unsigned variable, Budget &budget) const;

  // Exactly the values of the KEPT variables that extend to a solution, as a union of non-empty
  // pieces that may overlap.  Variables keep their numbers.  Nothing if it gave up.
  std::optional<std::vector<Piece>> project(const std::vector<unsigned> &kept,
                                            Budget &budget) const;
  // One system over the KEPT variables that holds all of the projection, and perhaps more.
  std::optional<System> real_shadow(const std::vector<unsigned> &kept, Budget &budget) const;
  // Without the constraints that follow from CONTEXT and the rest, as far as the budget shows.
  // Where CONTEXT holds, the result is equivalent to this system.
  System simplified(const System &context, Budget &budget) const;

private:
  void add_variables_of(const Form &form);

  unsigned variables_;
  std::vector<Row> rows_;
};

// FORM is a multiple of MODULUS.
struct Congruence {
  Form form;
  mpz_class modulus;
};

struct Piece {
  System system;
  std::vector<Congruence> congruences;
};

} // namespace sidecheck::omega
