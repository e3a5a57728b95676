// SPDX-License-Identifier: GPL-3.0-or-later
// The Omega test on stated systems, and against enumeration on random ones.
#include "notation.h"
#include "random-system.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <set>

namespace sidecheck::test {
namespace {

using omega::Answer;
using omega::Budget;
using omega::Integer;
using omega::System;

constexpr unsigned long ample = 1000000;

Answer decide(const std::string &text, Budget budget = Budget(ample)) {
  Notation notation;
  const omega::Solution solution = notation.system(text).solve(budget);
  if (solution.exists == Answer::yes) {
    EXPECT_TRUE(is_witness({0, notation.constraints(text), {}}, solution.values)) << text;
  }
  return solution.exists;
}

std::string bounds(const std::string &form, const std::string &text) {
  Notation notation;
  Budget budget(ample);
  const System system = notation.system(text);
  const auto [satisfiable, lower, upper] = system.bounds(notation.form(form), budget);
  if (satisfiable != Answer::yes)
    return testing::PrintToString(satisfiable);
  return (lower ? lower->get_str() : "") + ".." + (upper ? upper->get_str() : "");
}

void expect_same_arithmetic(const mpz_class &a, const mpz_class &b) {
  const Integer x(a);
  const Integer y(b);
  std::vector<std::pair<Integer, mpz_class>> results{
      {x + y, a + b}, {x - y, a - b}, {x * y, a * b}, {-x, -a}, {gcd(x, y), gcd(a, b)}};
  if (b != 0) {
    mpz_class quotient;
    mpz_fdiv_q(quotient.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
    results.emplace_back(floor_div(x, y), quotient);
    mpz_cdiv_q(quotient.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
    results.emplace_back(ceil_div(x, y), quotient);
  }
  for (const auto &[result, expected] : results)
    EXPECT_TRUE(result.to_mpz() == expected && result == Integer(expected)) << a << ", " << b;
  EXPECT_TRUE((x < y) == (a < b) && (x == y) == (a == b) && x.sign() == sgn(a)) << a << ", " << b;
}

TEST(Integer, AgreesWithGmpAtEveryChangeOfRepresentation) {
  std::vector<mpz_class> values;
  for (const int bits : {0, 2, 63, 64, 126, 127, 128, 200})
    for (const int offset : {-1, 0, 1})
      for (const int sign : {-1, 1})
        values.emplace_back(sign * ((mpz_class(1) << bits) + offset));
  for (const mpz_class &a : values)
    for (const mpz_class &b : values)
      expect_same_arithmetic(a, b);
}

TEST(Omega, Constants) {
  EXPECT_EQ(decide(""), Answer::yes);
  EXPECT_EQ(decide("0 <= 0, 0*x = 0"), Answer::yes);
  EXPECT_EQ(decide("x - x >= 1"), Answer::no);
  EXPECT_EQ(decide("1 = 2"), Answer::no);
}

TEST(Omega, NormalisationRoundsInwards) {
  EXPECT_EQ(decide("2*x + 4*y = 7"), Answer::no);
  EXPECT_EQ(decide("1 <= 3*x - 3*y <= 2"), Answer::no);
  EXPECT_EQ(decide("1 <= 3*x - 3*y <= 3"), Answer::yes);
}

TEST(Omega, EqualitiesWithoutAUnitCoefficient) {
  EXPECT_EQ(decide("6*x + 10*y + 15*z = 1"), Answer::yes);
  EXPECT_EQ(decide("6*x + 10*y + 15*z = 29, x >= 0, y >= 0, z >= 0"), Answer::no);
  EXPECT_EQ(decide("6*x + 10*y + 15*z = 31, x >= 0, y >= 0, z >= 0"), Answer::yes);
  EXPECT_EQ(decide("x = 2*a, x = 2*b + 1"), Answer::no);
  EXPECT_EQ(decide("3^100*x - 2^200*y = 1, x > 0"), Answer::yes);
}

TEST(Omega, RealSolutionsButNoIntegerOne) {
  EXPECT_EQ(decide("27 <= 11*x + 13*y <= 45, -10 <= 7*x - 9*y <= 4"), Answer::no);
  EXPECT_EQ(decide("27 <= 11*x + 13*y <= 45, -10 <= 7*x - 9*y <= 5"), Answer::yes);
}

TEST(Omega, LoopsWithTypeBounds) {
  const std::string nest = "0 <= i < n <= 2^31 - 1, i < j < n, n <= size <= 2^64 - 1, ";
  EXPECT_EQ(decide(nest + "j >= size"), Answer::no);
  EXPECT_EQ(decide(nest + "j + 1 >= size"), Answer::yes);
  EXPECT_EQ(decide(nest + "j + 1 >= 2^31"), Answer::no);
  EXPECT_EQ(decide(nest + "i + j >= 2^31"), Answer::yes);
}

TEST(Omega, WrapAroundTakesFewSteps) {
  const std::string wrap = "0 <= u < 2^32, 0 <= w < 2^32, w = 3*u + 1 - 2^32*k, ";
  EXPECT_EQ(decide(wrap + "w < u", Budget(500)), Answer::yes);
  EXPECT_EQ(decide(wrap + "w < u, u < 2^30", Budget(500)), Answer::no);
  EXPECT_EQ(decide(wrap + "w = u", Budget(500)), Answer::no);
  EXPECT_EQ(decide(wrap + "w = 0", Budget(500)), Answer::yes);
}

TEST(Omega, Bounds) {
  EXPECT_EQ(bounds("x", "x = 7*k + 3, 0 <= x <= 2^32"), "3..4294967295");
  EXPECT_EQ(bounds("j - i", "0 <= i < j"), "1..");
  EXPECT_EQ(bounds("i - j + 5", "0 <= i < j"), "..4");
  EXPECT_EQ(bounds("y", "x >= 0"), "..");
  EXPECT_EQ(bounds("x", "2*x = 1"), "no");
}

// A random system, with every solution listed.
struct Enumerated {
  static constexpr long reach = 4;

  explicit Enumerated(unsigned long seed)
      : random(seed), constraints(boxed_system(random, reach)), system(constraints.system()) {
    for_each_point(constraints.variables, -reach, reach, [&](const Values &values) {
      if (holds(constraints, values))
        solutions.push_back(values);
    });
  }
  Answer expected() const { return solutions.empty() ? Answer::no : Answer::yes; }

  Random random;
  Constraints constraints;
  System system;
  std::vector<Values> solutions;
};

void for_random_systems(unsigned long count, void (*check)(Enumerated &)) {
  for (unsigned long seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    Enumerated sample(seed);
    SCOPED_TRACE("seed " + std::to_string(seed));
    check(sample);
  }
}

TEST(OmegaAgainstEnumeration, Satisfiability) {
  for_random_systems(5000, [](Enumerated &sample) {
    Budget budget(ample);
    const omega::Solution solution = sample.system.solve(budget);
    ASSERT_EQ(solution.exists, sample.expected());
    EXPECT_TRUE(solution.exists == Answer::no || is_witness(sample.constraints, solution.values));
  });
}

TEST(OmegaAgainstEnumeration, AShortBudgetNeverGivesAWrongAnswer) {
  for_random_systems(1000, [](Enumerated &sample) {
    for (unsigned long steps = 0; steps < 1000; steps += 1 + steps / 8) {
      Budget budget(steps);
      const auto [answer, lower, upper] = sample.system.bounds({{{0, 1}}, 0}, budget);
      ASSERT_TRUE(answer == Answer::gave_up || answer == sample.expected()) << steps;
      for (const Values &values : sample.solutions)
        ASSERT_TRUE((!lower || *lower <= values[0]) && (!upper || values[0] <= *upper)) << steps;
    }
  });
}

TEST(OmegaAgainstEnumeration, Bounds) {
  for_random_systems(2000, [](Enumerated &sample) {
    const omega::Form form{{{0, 3}, {sample.constraints.variables - 1, -2}}, 1};
    std::set<long> values;
    for (const Values &solution : sample.solutions)
      values.insert(value_of(form, solution));
    Budget budget(ample);
    const omega::Bounds bounds = sample.system.bounds(form, budget);
    ASSERT_EQ(bounds.satisfiable, sample.expected());
    EXPECT_TRUE(values.empty() ||
                (bounds.lower == *values.begin() && bounds.upper == *values.rbegin()));
  });
}

} // namespace
} // namespace sidecheck::test
