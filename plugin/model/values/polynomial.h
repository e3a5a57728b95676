// SPDX-License-Identifier: GPL-3.0-or-later
// Polynomials with unbounded integer coefficients. No GCC header.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <gmpxx.h>

namespace sidecheck {

// An unknown of a polynomial: an index into the table that Values keeps.
using AtomId = char32_t;

// A sorted product of atoms. A string, since that keeps up to three without allocating.
using Monomial = std::u32string;

struct Interval {
  mpz_class low, high;

  bool contains(const Interval &other) const { return low <= other.low && other.high <= high; }
};

inline mpz_class power_of_two(unsigned exponent) {
  return mpz_class(1) << exponent;
}

class Polynomial {
public:
  struct Term {
    Monomial monomial; // Not empty.
    mpz_class coefficient;

    bool operator==(const Term &other) const {
      return monomial == other.monomial && coefficient == other.coefficient;
    }
  };

  Polynomial() = default;
  Polynomial(mpz_class constant) : constant_(std::move(constant)) {}
  Polynomial(int constant) : constant_(constant) {}
  static Polynomial of(AtomId atom) { return of(Term{Monomial(1, atom), 1}); }
  static Polynomial of(Term term);

  const std::vector<Term> &terms() const { return terms_; }
  const mpz_class &constant() const { return constant_; }
  bool is_constant() const { return terms_.empty(); }
  size_t degree() const;
  size_t degree_in(AtomId atom) const;
  bool mentions(AtomId atom) const { return degree_in(atom) > 0; }
  // Each atom once, in rising order.
  Monomial atoms() const;

  // What multiplies ATOM to the given POWER.
  Polynomial coefficient(AtomId atom, size_t power = 1) const;
  Polynomial substituted(AtomId atom, const Polynomial &replacement) const;
  // The same modulo 2^BITS, with each number as near to zero as can be.
  Polynomial reduced(unsigned bits) const;
  // With coprime coefficients, and not negative for exactly the same integers.
  Polynomial tightened() const;
  bool is_multiple_of(const mpz_class &divisor) const;
  Interval bounds(const std::function<const Interval &(AtomId)> &range_of) const;
  std::string to_string(const std::function<std::string(AtomId)> &name_of) const;

  friend Polynomial operator+(const Polynomial &a, const Polynomial &b) { return sum(a, b, 1); }
  friend Polynomial operator-(const Polynomial &a, const Polynomial &b) { return sum(a, b, -1); }
  friend Polynomial operator*(const Polynomial &a, const Polynomial &b);
  Polynomial operator-() const { return sum({}, *this, -1); }
  bool operator==(const Polynomial &other) const {
    return constant_ == other.constant_ && terms_ == other.terms_;
  }
  bool operator!=(const Polynomial &other) const { return !(*this == other); }

private:
  static Polynomial sum(const Polynomial &a, const Polynomial &b, int sign_of_b);
  // Sorts the terms, adds like ones and drops zeros.
  void collect();

  std::vector<Term> terms_; // Sorted by monomial, with no zero coefficient.
  mpz_class constant_;
};

} // namespace sidecheck
