// SPDX-License-Identifier: GPL-3.0-or-later
// Seeded random systems, and the means to judge an answer without the solver.
#pragma once

#include "omega/system.h"

#include <functional>
#include <ostream>
#include <random>
#include <vector>

namespace sidecheck::omega {
std::ostream &operator<<(std::ostream &stream, Answer answer);
} // namespace sidecheck::omega

namespace sidecheck::test {

// The same sequence with every standard library, which <random>'s distributions do not promise.
class Random {
public:
  explicit Random(unsigned long seed) : engine_(seed) {}
  long between(long low, long high) { return low + long(engine_() % (high - low + 1)); }
  bool one_in(long chances) { return between(1, chances) == 1; }

private:
  std::mt19937_64 engine_;
};

// The constraints as they were stated, so that no judge depends on how a System stores them.
struct Constraints {
  unsigned variables = 0;
  std::vector<omega::Form> inequalities, equalities;

  void bound(const omega::Form &form, const mpz_class &low, const mpz_class &high);
  omega::System system() const;
};

using Values = std::vector<long>;

// For small numbers only.
long value_of(const omega::Form &form, const Values &values);
bool holds(const Constraints &constraints, const Values &values);
bool is_witness(const Constraints &constraints, const std::vector<mpz_class> &values);

// Calls VISIT on each point whose coordinates are from LOW to HIGH.
void for_each_point(unsigned variables, long low, long high,
                    const std::function<void(const Values &)> &visit);

// Up to four variables, none beyond REACH in magnitude.
Constraints boxed_system(Random &random, long reach);
// Up to five variables, perhaps unbounded, with coefficients that make most eliminations inexact.
Constraints dense_system(Random &random);
// What a compiler asks: up to 15 variables with type bounds, divisions and wrap-arounds.
Constraints program_system(Random &random);

} // namespace sidecheck::test
