// SPDX-License-Identifier: GPL-3.0-or-later
#include "omega/row.h"

#include <algorithm>
#include <utility>

namespace sidecheck::omega {
namespace {

// The greatest common divisor of the coefficients.
Integer content(const Sum &sum) {
  Integer divisor;
  for (const Entry &entry : sum) {
    if (entry.coefficient.is_unit())
      return 1;
    divisor = gcd(entry.coefficient, divisor);
  }
  return divisor;
}

} // namespace

Integer Interval::nearest_zero() const {
  if (low && low->sign() > 0)
    return *low;
  return high && high->sign() < 0 ? *high : 0;
}

bool Interval::intersect(const Interval &other) {
  const bool raise = other.low && (!low || *low < *other.low);
  const bool lower = other.high && (!high || *other.high < *high);
  if (raise)
    low = other.low;
  if (lower)
    high = other.high;
  return raise || lower;
}

void Interval::add(const Integer &factor, const Interval &other) {
  const auto add_end = [&](std::optional<Integer> &end, const std::optional<Integer> &addend) {
    if (end && addend)
      *end = *end + factor * *addend;
    else
      end.reset();
  };
  const bool flips = factor.sign() < 0;
  add_end(low, flips ? other.high : other.low);
  add_end(high, flips ? other.low : other.high);
}

void Interval::shift(const Integer &amount) {
  if (low)
    *low = *low + amount;
  if (high)
    *high = *high + amount;
}

Interval Interval::times(const Integer &factor) const {
  Interval result = point(0);
  result.add(factor, *this);
  return result;
}

Interval Interval::divided_by(const Integer &divisor) const {
  const bool flips = divisor.sign() < 0;
  Interval result;
  if (const auto &end = flips ? high : low)
    result.low = ceil_div(*end, divisor);
  if (const auto &end = flips ? low : high)
    result.high = floor_div(*end, divisor);
  return result;
}

Sum make_sum(std::vector<Entry> entries) {
  std::sort(entries.begin(), entries.end(),
            [](const Entry &a, const Entry &b) { return a.variable < b.variable; });
  for (size_t i = 1; i < entries.size(); ++i)
    if (entries[i].variable == entries[i - 1].variable)
      entries[i].coefficient =
          entries[i].coefficient + std::exchange(entries[i - 1].coefficient, 0);
  entries.erase(std::remove_if(entries.begin(), entries.end(),
                               [](const Entry &entry) { return entry.coefficient.sign() == 0; }),
                entries.end());
  return entries;
}

Sum make_sum(const std::vector<Term> &terms) {
  std::vector<Entry> entries;
  entries.reserve(terms.size());
  for (const Term &term : terms)
    entries.push_back({term.variable, Integer(term.coefficient)});
  return make_sum(std::move(entries));
}

Form make_form(const Sum &sum, const Integer &constant) {
  Form form{{}, constant.to_mpz()};
  form.terms.reserve(sum.size());
  for (const Entry &entry : sum)
    form.terms.push_back({entry.variable, entry.coefficient.to_mpz()});
  return form;
}

Sum combine(const Integer &a, const Sum &x, const Integer &b, const Sum &y) {
  Sum result;
  result.reserve(x.size() + y.size());
  auto i = x.begin();
  auto j = y.begin();
  while (i != x.end() || j != y.end()) {
    const bool in_x = i != x.end() && (j == y.end() || i->variable <= j->variable);
    const bool in_y = j != y.end() && (i == x.end() || j->variable <= i->variable);
    const unsigned variable = in_x ? i->variable : j->variable;
    Integer coefficient = in_x ? a * (i++)->coefficient : 0;
    if (in_y)
      coefficient = coefficient + b * (j++)->coefficient;
    if (coefficient.sign() != 0)
      result.push_back({variable, std::move(coefficient)});
  }
  return result;
}

Integer evaluate(const Sum &sum, const Point &point) {
  Integer value;
  for (const Entry &entry : sum)
    value = value + entry.coefficient * point[entry.variable];
  return value;
}

Interval evaluate(const Sum &sum, const Box &box, std::optional<unsigned> skipped) {
  Interval values = Interval::point(0);
  for (const Entry &entry : sum) {
    if (entry.variable != skipped)
      values.add(entry.coefficient, box[entry.variable]);
    if (values.is_everything())
      break;
  }
  return values;
}

void Row::normalise() {
  if (sum.empty())
    return;
  const Integer divisor = sum.front().coefficient.sign() < 0 ? -content(sum) : content(sum);
  if (divisor == 1)
    return;
  for (Entry &entry : sum)
    entry.coefficient = floor_div(entry.coefficient, divisor);
  range = range.divided_by(divisor);
}

Interval Row::allowed(const Entry &entry, const Box &box) const {
  Interval term = range;
  term.add(-1, evaluate(sum, box, entry.variable));
  return term.divided_by(entry.coefficient);
}

Row cancel(const Row &row, const Row &other, unsigned variable) {
  const Integer &pivot = *coefficient_of(other.sum, variable);
  const Integer scale = abs(pivot);
  const Integer factor = *coefficient_of(row.sum, variable) * -pivot.sign();
  Row result{combine(scale, row.sum, factor, other.sum), row.range.times(scale)};
  result.range.add(factor, other.range);
  return result;
}

} // namespace sidecheck::omega
