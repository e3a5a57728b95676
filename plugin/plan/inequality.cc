// SPDX-License-Identifier: GPL-3.0-or-later
// Fits the inequalities of a guard into 64 bits. Where one could overflow, the guard first tests
// that its atoms are small, as real sizes and indices are. That alone settles most preconditions
// about wrapping, which thus cost one test for each atom, however many there are.
#include "plan/guard.h"

namespace sidecheck {
namespace {

// A term may take this many bits, which leaves room to add 32 of them.
constexpr long term_bits = 57;
constexpr long least_atom_bits = 12;

const Interval &signed_word() {
  static const Interval range{-power_of_two(63), power_of_two(63) - 1};
  return range;
}

const Interval &unsigned_word() {
  static const Interval range{0, power_of_two(64) - 1};
  return range;
}

Guard inequality(const Polynomial &form, bool is_unsigned) {
  Guard test;
  test.kind = Guard::Kind::inequality;
  test.form = form;
  test.is_unsigned = is_unsigned;
  return test;
}

// The ranges of atoms, as tests narrow them.
class Ranges {
public:
  explicit Ranges(const Values &values) : values_(values) {}

  Interval bounds(const Polynomial &form) const {
    return form.bounds([this](AtomId id) -> const Interval & { return of(id); });
  }

  // Adds the tests that keep each term of FORM small. With ONLY_LOW, as far as it lowers the sum.
  bool narrow(const Polynomial &form, bool only_low = false) {
    for (const Polynomial::Term &term : form.terms()) {
      Interval range = bounds(Polynomial::of(term));
      mpz_class room = power_of_two(term_bits);
      if (range.low >= -room && (only_low || range.high <= room))
        continue;
      long factor_bits = static_cast<long>(mpz_sizeinbase(term.coefficient.get_mpz_t(), 2)) - 1;
      long bits = (term_bits - factor_bits) / static_cast<long>(term.monomial.size());
      if (bits < least_atom_bits)
        return false;
      bool one_way = only_low && term.monomial.size() == 1;
      for (AtomId id : term.monomial)
        if (!limit(id, power_of_two(bits), !one_way || term.coefficient > 0,
                   !one_way || term.coefficient < 0))
          return false;
    }
    return true;
  }

  // Keeps one address that FORM subtracts in the lower half of its range: a test of its sign.
  void halve_an_address(const Polynomial &form) {
    for (const Polynomial::Term &term : form.terms())
      if (term.coefficient == -1 && term.monomial.size() == 1 &&
          of(term.monomial[0]).high > signed_word().high) {
        limit(term.monomial[0], signed_word().high, false, true);
        return;
      }
  }

  Guard tests() const { return Guard::all_of(tests_); }

private:
  const Interval &of(AtomId id) const {
    auto found = narrowed_.find(id);
    return found != narrowed_.end() ? found->second : values_.atom(id).range;
  }

  bool limit(AtomId id, const mpz_class &size, bool below, bool above) {
    Interval range = of(id);
    bool is_unsigned = values_.atom(id).range.low >= 0;
    if (below && range.low < -size) {
      range.low = -size;
      tests_.push_back(inequality(Polynomial::of(id) + size, is_unsigned));
    }
    if (above && range.high > size) {
      range.high = size;
      tests_.push_back(inequality(size - Polynomial::of(id), is_unsigned));
    }
    narrowed_[id] = range;
    return range.low <= range.high;
  }

  const Values &values_;
  std::map<AtomId, Interval> narrowed_;
  std::vector<Guard> tests_;
};

std::optional<Guard> evaluable(const Polynomial &form, const Ranges &ranges) {
  Interval range = ranges.bounds(form);
  if (range.low >= 0 || range.high < 0)
    return range.low >= 0 ? Guard::always() : Guard::never();
  Sides sides = sides_of(form);
  Interval left = ranges.bounds(sides.left), right = ranges.bounds(sides.right);
  if (signed_word().contains(left) && signed_word().contains(right))
    return inequality(form, false);
  if (unsigned_word().contains(left) && unsigned_word().contains(right))
    return inequality(form, true);
  // A left side that wraps can only come out too small, which errs on the safe side.
  if (left.low >= signed_word().low && signed_word().contains(right))
    return inequality(form, false);
  if (left.low >= 0 && unsigned_word().contains(right))
    return inequality(form, true);
  return std::nullopt;
}

} // namespace

Sides sides_of(const Polynomial &form) {
  Sides sides;
  for (const Polynomial::Term &term : form.terms())
    if (term.coefficient > 0)
      sides.left = sides.left + Polynomial::of(term);
    else
      sides.right = sides.right - Polynomial::of(term);
  sides.strict = form.constant() < 0 && !sides.right.is_constant();
  mpz_class constant = form.constant() + (sides.strict ? 1 : 0);
  if (sides.left.is_constant() || (constant > 0 && !sides.right.is_constant()))
    sides.left = sides.left + constant;
  else
    sides.right = sides.right - constant;
  return sides;
}

Guard Guard::not_negative(const Polynomial &form, const Values &values) {
  if (Ranges ranges(values); form.constant() > power_of_two(63)) {
    ranges.halve_an_address(form);
    if (ranges.bounds(form).low >= 0)
      return ranges.tests();
  }
  if (form.constant() >= power_of_two(term_bits + 3)) {
    Ranges ranges(values);
    if (ranges.narrow(form, true) && ranges.bounds(form).low >= 0)
      return ranges.tests();
  }
  // Narrow no more than it takes.
  for (int effort = 0; effort < 3; effort++) {
    Ranges ranges(values);
    if (effort > 0 && !ranges.narrow(form, effort == 1))
      break;
    if (auto test = evaluable(form, ranges))
      return all_of({ranges.tests(), *test});
  }
  return never();
}

Guard Guard::fits(const Polynomial &form, const Values &values) {
  Ranges ranges(values);
  Interval room{-power_of_two(62), power_of_two(62)};
  if (room.contains(ranges.bounds(form)) ||
      (ranges.narrow(form) && room.contains(ranges.bounds(form))))
    return ranges.tests();
  return never();
}

} // namespace sidecheck
