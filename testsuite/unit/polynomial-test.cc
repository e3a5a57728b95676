// SPDX-License-Identifier: GPL-3.0-or-later
// Polynomials on stated examples, and against evaluation at points on seeded random ones.
#include "model/values/polynomial.h"

#include <array>
#include <gtest/gtest.h>
#include <random>

namespace sidecheck::test {
namespace {

constexpr AtomId atom_count = 3;
using Point = std::array<mpz_class, atom_count>;

const Polynomial x = Polynomial::of(0), y = Polynomial::of(1), z = Polynomial::of(2);

std::string text(const Polynomial &form) {
  return form.to_string([](AtomId id) { return std::string(1, "xyz"[id]); });
}

mpz_class at(const Polynomial &form, const Point &point) {
  mpz_class sum = form.constant();
  for (const Polynomial::Term &term : form.terms()) {
    mpz_class product = term.coefficient;
    for (AtomId id : term.monomial)
      product *= point[id];
    sum += product;
  }
  return sum;
}

TEST(Polynomial, EqualFormsHaveOneShape) {
  EXPECT_EQ(text((x + y) * (x - y)), "x*x - y*y");
  EXPECT_EQ(text(1 - z * y * 2), "-2*y*z + 1");
  EXPECT_EQ(text(x * y - y * x), "0");
  EXPECT_TRUE((x + 3 - x).is_constant());
  EXPECT_TRUE((x + 1) * (x + 1) == x * x + 2 * x + 1);
  EXPECT_TRUE(x + 1 != x);
}

TEST(Polynomial, TellsItsDegreesAndAtoms) {
  const Polynomial form = z * x * x + 5 * x - 7;
  EXPECT_EQ(form.degree(), 3U);
  EXPECT_EQ(form.degree_in(0), 2U);
  EXPECT_FALSE(form.mentions(1));
  EXPECT_TRUE(form.atoms() == Monomial({0, 2}));
  EXPECT_EQ(text(form.coefficient(0, 2)), "z");
  EXPECT_EQ(text(form.coefficient(0)), "5");
  EXPECT_EQ(text(form.coefficient(2, 0)), "5*x - 7");
}

TEST(Polynomial, ReducesTowardsZero) {
  EXPECT_EQ(text((255 * x + 256 * y + 127).reduced(8)), "-x + 127");
  EXPECT_EQ(text((x + Polynomial(power_of_two(64) - 1)).reduced(64)), "x - 1");
  EXPECT_EQ(text((3 * x + 2).reduced(1)), "x");
}

TEST(Polynomial, TighteningRoundsDown) {
  EXPECT_EQ(text((4 * x - 6 * y + 3).tightened()), "2*x - 3*y + 1");
  EXPECT_EQ(text((4 * x - 1).tightened()), "x - 1");
  EXPECT_EQ(text(Polynomial(-5).tightened()), "-5");
}

TEST(Polynomial, IsAMultipleOnlyIfEveryNumberIs) {
  EXPECT_TRUE((4 * x - 8).is_multiple_of(4));
  EXPECT_FALSE((4 * x - 2).is_multiple_of(4));
  EXPECT_FALSE((2 * x - 8).is_multiple_of(4));
}

TEST(Polynomial, BoundsAreExactWhereNoAtomRepeats) {
  const std::array<Interval, atom_count> ranges{{{-2, 3}, {-5, 4}, {0, power_of_two(64)}}};
  const Interval range =
      (x * y - 2 * z + 1).bounds([&](AtomId id) -> const Interval & { return ranges[id]; });
  EXPECT_EQ(range.low, -14 - power_of_two(65));
  EXPECT_EQ(range.high, 13);
}

class RandomPolynomial : public testing::Test {
protected:
  static constexpr int trials = 2000;

  int number(int size) { return static_cast<int>(random_() % (2 * size + 1)) - size; }

  Point point() { return {number(9), number(9), number(9)}; }

  Polynomial form() {
    Polynomial sum = number(300);
    for (unsigned terms = random_() % 5; terms > 0; terms--) {
      Polynomial term = number(300);
      for (unsigned factors = 1 + random_() % 3; factors > 0; factors--)
        term = term * Polynomial::of(static_cast<AtomId>(random_() % atom_count));
      sum = sum + term;
    }
    return sum;
  }

private:
  std::mt19937 random_{1};
};

TEST_F(RandomPolynomial, ArithmeticAgreesWithEvaluation) {
  for (int trial = 0; trial < trials; trial++) {
    const Polynomial a = form(), b = form();
    const Point p = point();
    SCOPED_TRACE(text(a) + " and " + text(b));
    ASSERT_EQ(at(a + b, p), at(a, p) + at(b, p));
    ASSERT_EQ(at(a - b, p), at(a, p) - at(b, p));
    ASSERT_EQ(at(a * b, p), at(a, p) * at(b, p));
    ASSERT_EQ(at(a.substituted(1, b), p), at(a, {p[0], at(b, p), p[2]}));
    ASSERT_TRUE((a + b) * (a - b) == a * a - b * b);
  }
}

TEST_F(RandomPolynomial, ReducingKeepsTheResidue) {
  for (int trial = 0; trial < trials; trial++) {
    const Polynomial a = form();
    const unsigned bits = 1 + trial % 10;
    ASSERT_TRUE((a - a.reduced(bits)).is_multiple_of(power_of_two(bits))) << text(a);
    ASSERT_LE(abs(a.reduced(bits).constant()), power_of_two(bits - 1)) << text(a);
  }
}

TEST_F(RandomPolynomial, TighteningKeepsTheSign) {
  for (int trial = 0; trial < trials; trial++) {
    const Polynomial base = form();
    const Point p = point();
    // Near zero, where the rounding matters.
    const Polynomial a = (base - at(base, p)) * (1 + trial % 7) + number(8);
    ASSERT_EQ(at(a.tightened(), p) >= 0, at(a, p) >= 0) << text(a);
  }
}

TEST_F(RandomPolynomial, BoundsHoldEveryValue) {
  for (int trial = 0; trial < trials; trial++) {
    const Polynomial a = form();
    const Point p = point();
    std::array<Interval, atom_count> ranges;
    for (AtomId id = 0; id < atom_count; id++)
      ranges[id] = {p[id] - std::abs(number(3)), p[id] + std::abs(number(3))};
    const Interval range = a.bounds([&](AtomId id) -> const Interval & { return ranges[id]; });
    ASSERT_TRUE(range.contains({at(a, p), at(a, p)})) << text(a);
  }
}

} // namespace
} // namespace sidecheck::test
