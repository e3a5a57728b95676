// SPDX-License-Identifier: GPL-3.0-or-later
// A system in the course of being solved, and the steps that remove one variable from it.
#pragma once

#include "omega/row.h"

#include <optional>
#include <vector>

namespace sidecheck::omega {

// How to recover a variable's value from the values of those that outlived it.
struct Step {
  unsigned variable;
  std::vector<Row> rows; // The constraints that mentioned it, ...
  Interval range;
  Sum shift; // ... or, after a change of variable, what to add to the new one.

  // Sets the variable in POINT.  Fails if no integer fits, which only a real shadow allows.
  bool extend(Point &point) const;
};

// The real shadow holds every point that extends to a solution; the dark shadow holds only such.
enum class Shadow { real, dark };

// A case split: each value in the finite range of each row is a case, in which the row's sum equals
// that value.
struct Cases {
  std::vector<Row> rows;
  Integer count;
  bool exhaustive = false; // They cover the dark shadow too.
};

class Problem {
public:
  // `abandoned` is for want of budget.  Neither it nor `contradictory` is ever left.
  enum class State { open, contradictory, abandoned };

  // KEPT is a variable that must not be eliminated, if there is one; the others are free.
  Problem(unsigned variables, std::optional<unsigned> kept, Budget &budget);

  State state() const { return state_; }
  const Box &box() const { return box_; }
  const std::vector<Row> &rows() const { return rows_; }
  bool is_free(unsigned variable) const { return kept_ != variable; }

  void add(Row row);
  void restrict(unsigned variable, const Interval &range);
  // A copy, charged to the budget.
  Problem branch() const;

  // Eliminates free variables for as long as that is exact, recording how in TRAIL.  Returns the
  // best one to go on with, or nothing if the rows hold none or the problem is no longer open.
  std::optional<unsigned> reduce(std::vector<Step> &trail);
  // Fourier-Motzkin elimination.
  Step eliminate(unsigned variable, Shadow shadow);
  // The fewest cases that cover the solutions outside VARIABLE's dark shadow, each of which lets an
  // equality eliminate a free variable.  Nothing if the budget cannot pay for them.
  std::optional<Cases> cases(unsigned variable) const;

private:
  void charge(unsigned long steps);
  bool affords(const Integer &derivations) const;
  void fold_fixed_variables(Row &row) const;
  bool trim_to_box(Row &row);
  template <typename Predicate> std::vector<Row> extract_if(Predicate predicate);
  Step extract(unsigned variable);
  void revisit_rows();
  void tighten_box();

  const Entry *pivot_of(const Row &row) const;
  std::vector<Row>::iterator best_equality();
  void eliminate_equality(std::vector<Row>::iterator position, std::vector<Step> &trail);
  Step change_variable(Row &equality, const Entry &pivot);

  std::optional<unsigned> best_exact_variable() const;
  std::optional<unsigned> best_inexact_variable() const;
  Cases splinters(unsigned variable, int side) const;

  Box box_;               // The constraints on one variable.
  std::vector<Row> rows_; // The others: normalised, and no two parallel.
  std::optional<unsigned> kept_;
  Budget *budget_;
  State state_ = State::open;
  bool box_shrank_ = false; // Since the rows were last compared with it.
};

} // namespace sidecheck::omega
