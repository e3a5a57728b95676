// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/values/polynomial.h"

#include <algorithm>
#include <array>
#include <utility>

#include "support/containers.h"

namespace sidecheck {
namespace {

Interval product(const Interval &a, const Interval &b) {
  std::array<mpz_class, 4> corners = {a.low * b.low, a.low * b.high, a.high * b.low,
                                      a.high * b.high};
  auto [least, most] = std::minmax_element(corners.begin(), corners.end());
  return {*least, *most};
}

size_t power_of(AtomId atom, const Monomial &monomial) {
  return std::count(monomial.begin(), monomial.end(), atom);
}

} // namespace

Polynomial Polynomial::of(Term term) {
  Polynomial result;
  result.terms_.push_back(std::move(term));
  return result;
}

size_t Polynomial::degree() const {
  size_t highest = 0;
  for (const Term &term : terms_)
    highest = std::max(highest, term.monomial.size());
  return highest;
}

size_t Polynomial::degree_in(AtomId atom) const {
  size_t highest = 0;
  for (const Term &term : terms_)
    highest = std::max(highest, power_of(atom, term.monomial));
  return highest;
}

Monomial Polynomial::atoms() const {
  Monomial all;
  for (const Term &term : terms_)
    all += term.monomial;
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

Polynomial Polynomial::coefficient(AtomId atom, size_t power) const {
  Polynomial result;
  if (power == 0)
    result.constant_ = constant_;
  for (const Term &term : terms_)
    if (power_of(atom, term.monomial) == power) {
      Monomial rest = term.monomial;
      rest.erase(std::remove(rest.begin(), rest.end(), atom), rest.end());
      result.terms_.push_back({rest, term.coefficient});
    }
  result.collect();
  return result;
}

Polynomial Polynomial::substituted(AtomId atom, const Polynomial &replacement) const {
  size_t power = degree_in(atom);
  Polynomial result = coefficient(atom, power);
  while (power-- > 0)
    result = result * replacement + coefficient(atom, power);
  return result;
}

Polynomial Polynomial::reduced(unsigned bits) const {
  auto reduce = [bits](mpz_class &number) {
    if (mpz_sizeinbase(number.get_mpz_t(), 2) < bits)
      return;
    mpz_fdiv_r_2exp(number.get_mpz_t(), number.get_mpz_t(), bits);
    if (bits > 1 && mpz_tstbit(number.get_mpz_t(), bits - 1))
      number -= power_of_two(bits);
  };
  Polynomial result = *this;
  reduce(result.constant_);
  for (Term &term : result.terms_)
    reduce(term.coefficient);
  result.collect();
  return result;
}

Polynomial Polynomial::tightened() const {
  mpz_class divisor;
  for (const Term &term : terms_)
    divisor = gcd(divisor, term.coefficient);
  Polynomial result = *this;
  if (divisor > 1) {
    for (Term &term : result.terms_)
      term.coefficient /= divisor;
    mpz_fdiv_q(result.constant_.get_mpz_t(), constant_.get_mpz_t(), divisor.get_mpz_t());
  }
  return result;
}

bool Polynomial::is_multiple_of(const mpz_class &divisor) const {
  return constant_ % divisor == 0 &&
         std::all_of(terms_.begin(), terms_.end(),
                     [&](const Term &term) { return term.coefficient % divisor == 0; });
}

Interval Polynomial::bounds(const std::function<const Interval &(AtomId)> &range_of) const {
  Interval total{constant_, constant_};
  auto add = [&](const mpz_class &coefficient, const Interval &range) {
    bool rises = coefficient > 0;
    mpz_addmul(total.low.get_mpz_t(), coefficient.get_mpz_t(),
               (rises ? range.low : range.high).get_mpz_t());
    mpz_addmul(total.high.get_mpz_t(), coefficient.get_mpz_t(),
               (rises ? range.high : range.low).get_mpz_t());
  };
  for (const Term &term : terms_) {
    if (term.monomial.size() == 1) {
      add(term.coefficient, range_of(term.monomial[0]));
      continue;
    }
    Interval range{1, 1};
    for (AtomId atom : term.monomial)
      range = product(range, range_of(atom));
    add(term.coefficient, range);
  }
  return total;
}

std::string Polynomial::to_string(const std::function<std::string(AtomId)> &name_of) const {
  std::string text;
  auto append = [&](const mpz_class &coefficient, const Monomial &monomial) {
    if (coefficient < 0)
      text += text.empty() ? "-" : " - ";
    else if (!text.empty())
      text += " + ";
    std::string factors;
    if (abs(coefficient) != 1 || monomial.empty())
      factors = mpz_class(abs(coefficient)).get_str();
    for (AtomId atom : monomial)
      factors += (factors.empty() ? "" : "*") + name_of(atom);
    text += factors;
  };
  for (const Term &term : terms_)
    append(term.coefficient, term.monomial);
  if (constant_ != 0 || text.empty())
    append(constant_, {});
  return text;
}

Polynomial operator*(const Polynomial &a, const Polynomial &b) {
  Polynomial result(a.constant_ * b.constant_);
  for (const Polynomial::Term &left : a.terms_) {
    if (b.constant_ != 0)
      result.terms_.push_back({left.monomial, left.coefficient * b.constant_});
    for (const Polynomial::Term &right : b.terms_) {
      Monomial monomial = left.monomial + right.monomial;
      std::sort(monomial.begin(), monomial.end());
      result.terms_.push_back({monomial, left.coefficient * right.coefficient});
    }
  }
  if (a.constant_ != 0)
    for (const Polynomial::Term &right : b.terms_)
      result.terms_.push_back({right.monomial, right.coefficient * a.constant_});
  result.collect();
  return result;
}

Polynomial Polynomial::sum(const Polynomial &a, const Polynomial &b, int sign_of_b) {
  Polynomial result(a.constant_ + sign_of_b * b.constant_);
  result.terms_.reserve(a.terms_.size() + b.terms_.size());
  auto left = a.terms_.begin();
  for (const Term &right : b.terms_) {
    for (; left != a.terms_.end() && left->monomial < right.monomial; ++left)
      result.terms_.push_back(*left);
    mpz_class coefficient = sign_of_b * right.coefficient;
    if (left != a.terms_.end() && left->monomial == right.monomial)
      coefficient += (left++)->coefficient;
    if (coefficient != 0)
      result.terms_.push_back({right.monomial, std::move(coefficient)});
  }
  result.terms_.insert(result.terms_.end(), left, a.terms_.end());
  return result;
}

void Polynomial::collect() {
  std::sort(terms_.begin(), terms_.end(),
            [](const Term &a, const Term &b) { return a.monomial < b.monomial; });
  for (size_t i = 0; i < terms_.size(); i++) {
    Term &term = terms_[i];
    if (term.monomial.empty())
      constant_ += std::exchange(term.coefficient, 0);
    else if (i + 1 < terms_.size() && terms_[i + 1].monomial == term.monomial)
      terms_[i + 1].coefficient += std::exchange(term.coefficient, 0);
  }
  erase_if(terms_, [](const Term &term) { return term.coefficient == 0; });
}

} // namespace sidecheck
