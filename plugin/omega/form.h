// SPDX-License-Identifier: GPL-3.0-or-later
// The plain data in which questions are put to the solver and answered.
#pragma once

#include <gmpxx.h>
#include <optional>
#include <vector>

namespace sidecheck::omega {

enum class Answer { no, yes, gave_up };

struct Term {
  unsigned variable;
  mpz_class coefficient;
};

// The sum of the terms and the constant.  Terms may come in any order, repeat, or be zero.
struct Form {
  std::vector<Term> terms;
  mpz_class constant;
};

// An allowance of work, counted in steps and not in time so that builds are reproducible.  A step
// is about one term of one constraint derived.  Queries may share a budget.
class Budget {
public:
  explicit Budget(unsigned long steps) : remaining_(steps) {}

  unsigned long remaining() const { return remaining_; }
  bool exhausted() const { return remaining_ == 0; }
  void spend(unsigned long steps) { remaining_ -= steps < remaining_ ? steps : remaining_; }

private:
  unsigned long remaining_;
};

} // namespace sidecheck::omega
