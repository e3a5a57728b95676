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

// The values of KEPT for which TEXT can hold, given CONTEXT.
std::string shadow(const std::string &kept, const std::string &text, const std::string &context) {
  Notation notation;
  Budget budget(ample);
  const std::vector<unsigned> variables = notation.variables(kept);
  const System system = notation.system(text).real_shadow(variables, budget).value();
  return system.simplified(notation.system(context), budget).to_string(notation.names());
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

TEST(Omega, RefusesBillionsOfSplintersAtOnce) {
  Notation notation;
  const System system = notation.system("0 <= 3^21*x - 2^32*y - z <= 2^30");
  const System wedge = notation.system("3^21*x >= 2^32*y + z, 5^14*x <= 7^11*y + z");
  for (const System &hard : {system, wedge}) {
    Budget budget(ample);
    EXPECT_FALSE(hard.project(notation.variables("y, z"), budget));
    EXPECT_GT(budget.remaining(), ample - 100);
  }
}

TEST(Omega, Implication) {
  Notation notation;
  const System system = notation.system("0 <= 2*q <= i < n");
  Budget budget(ample);
  EXPECT_EQ(system.implies(notation.form("n - q - 1"), budget), Answer::yes);
  EXPECT_EQ(system.implies(notation.form("n - q - 2"), budget), Answer::no);
  EXPECT_EQ(system.implies(notation.form("unseen"), budget), Answer::no);
  Budget none(0);
  EXPECT_EQ(system.implies(notation.form("n"), none), Answer::gave_up);
}

TEST(Omega, Bounds) {
  EXPECT_EQ(bounds("x", "x = 7*k + 3, 0 <= x <= 2^32"), "3..4294967295");
  EXPECT_EQ(bounds("j - i", "0 <= i < j"), "1..");
  EXPECT_EQ(bounds("i - j + 5", "0 <= i < j"), "..4");
  EXPECT_EQ(bounds("y", "x >= 0"), "..");
  EXPECT_EQ(bounds("x", "2*x = 1"), "no");
}

TEST(Omega, ShadowOfAFailingCheck) {
  EXPECT_EQ(shadow("n, size", "0 <= i < n, i + 1 >= size", "n >= 1"), "n - size >= 0");
  EXPECT_EQ(shadow("n", "2 <= i < n <= 2*k <= 9", ""), "3 <= n <= 8");
  EXPECT_EQ(shadow("n", "0 <= i < n, i >= n", ""), "0 >= 1");
  EXPECT_EQ(shadow("n", "0 <= i < n", "n > 5"), "true");
}

TEST(Omega, ProjectionKeepsStrides) {
  Notation notation;
  Budget budget(ample);
  const System system = notation.system("x = 6*a + 9*b + 1");
  const std::vector<omega::Piece> pieces = system.project({0}, budget).value();
  ASSERT_EQ(pieces.size(), 1);
  ASSERT_EQ(pieces[0].congruences.size(), 1);
  EXPECT_EQ(pieces[0].congruences[0].modulus, 3);
  EXPECT_EQ(value_of(pieces[0].congruences[0].form, {4}) % 3, 0);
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
    SCOPED_TRACE("seed " + std::to_string(seed) + ": " + sample.system.to_string());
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
      const auto [answer, lower, upper] = sample.system.bounds(0, budget);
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

// The points of PIECE over the first KEPT variables, looking a little beyond the box.
std::set<Values> points_of(const omega::Piece &piece, unsigned kept) {
  const Constraints constraints = constraints_of(piece.system);
  std::set<Values> points;
  for_each_point(kept, -Enumerated::reach - 1, Enumerated::reach + 1, [&](const Values &values) {
    const auto divides = [&](const omega::Congruence &congruence) {
      return value_of(congruence.form, values) % congruence.modulus.get_si() == 0;
    };
    if (holds(constraints, values) &&
        std::all_of(piece.congruences.begin(), piece.congruences.end(), divides))
      points.insert(values);
  });
  return points;
}

TEST(OmegaAgainstEnumeration, Projection) {
  for_random_systems(3000, [](Enumerated &sample) {
    std::vector<unsigned> kept(sample.random.between(0, sample.constraints.variables - 1));
    for (unsigned i = 0; i < kept.size(); ++i)
      kept[i] = i;
    std::set<Values> expected;
    for (Values solution : sample.solutions) {
      solution.resize(kept.size());
      expected.insert(solution);
    }

    // Starting short of steps shows that running out never leaves a piece out.
    std::optional<std::vector<omega::Piece>> pieces;
    for (unsigned long steps = 1; !pieces; steps *= 2) {
      ASSERT_LT(steps, ample);
      Budget budget(steps);
      pieces = sample.system.project(kept, budget);
    }
    std::set<Values> found;
    for (const omega::Piece &piece : *pieces) {
      std::set<Values> points = points_of(piece, kept.size());
      EXPECT_FALSE(points.empty());
      found.merge(points);
    }
    EXPECT_EQ(found, expected);

    Budget budget(ample);
    const std::set<Values> shadow =
        points_of({sample.system.real_shadow(kept, budget).value(), {}}, kept.size());
    EXPECT_TRUE(std::includes(shadow.begin(), shadow.end(), expected.begin(), expected.end()));
  });
}

TEST(OmegaAgainstEnumeration, SimplificationKeepsTheSolutions) {
  for_random_systems(1000, [](Enumerated &sample) {
    Constraints context = sample.constraints;
    Constraints rest{context.variables, {}, std::exchange(context.equalities, {})};
    const auto middle = context.inequalities.begin() + sample.random.between(0, 2);
    rest.inequalities.assign(middle, context.inequalities.end());
    context.inequalities.erase(middle, context.inequalities.end());

    Budget budget(sample.random.one_in(2) ? ample : sample.random.between(0, 500));
    System simple = rest.system().simplified(context.system(), budget);
    simple.add(context.system());
    EXPECT_EQ(points_of({simple, {}}, context.variables),
              std::set<Values>(sample.solutions.begin(), sample.solutions.end()));
  });
}

} // namespace
} // namespace sidecheck::test
