// SPDX-License-Identifier: GPL-3.0-or-later
// Bounds arithmetic on data by the greatest magnitudes that a scan of those data finds.
#include "model/values/values.h"

#include "model/cfg/blocks.h"

namespace sidecheck {
namespace {

constexpr unsigned max_magnitude_depth = 12;

mpz_class reach_of(const Interval &range) {
  return std::max<mpz_class>(abs(range.low), abs(range.high));
}

} // namespace

Extremes Values::assume_scanned(const std::vector<gimple *> &loads) {
  auto extreme = [&](const mpz_class &greatest) {
    Atom atom;
    atom.role = Atom::Role::extreme;
    atom.range = {0, greatest};
    return add(std::move(atom));
  };
  Interval range = range_of_type(TREE_TYPE(gimple_assign_lhs(loads.front())));
  Atom datum;
  datum.extremes = {extreme(reach_of(range)), extreme(-range.low)};
  for (gimple *load : loads)
    entries_.try_emplace(gimple_assign_lhs(load), opaque(gimple_assign_lhs(load), datum));
  return *datum.extremes;
}

std::optional<Polynomial> Values::magnitude(const Polynomial &form,
                                            const std::function<bool(AtomId)> &is_available,
                                            unsigned depth) {
  Polynomial sum = mpz_class(abs(form.constant()));
  for (const Polynomial::Term &term : form.terms()) {
    Polynomial product = mpz_class(abs(term.coefficient));
    for (AtomId id : term.monomial) {
      std::optional<Polynomial> factor = magnitude(id, is_available, depth + 1);
      if (!factor)
        return std::nullopt;
      product = product * *factor;
    }
    sum = sum + product;
  }
  return sum;
}

std::optional<Polynomial>
Values::magnitude(AtomId id, const std::function<bool(AtomId)> &is_available, unsigned depth) {
  const Atom &atom = atoms_[id];
  auto of = [&](const Polynomial &form) { return magnitude(form, is_available, depth); };
  auto sum_of = [&](const auto &items, const auto &form_of) -> std::optional<Polynomial> {
    Polynomial sum;
    for (const auto &item : items) {
      std::optional<Polynomial> part = of(form_of(item));
      if (!part)
        return std::nullopt;
      sum = sum + *part;
    }
    return sum;
  };
  if (depth > max_magnitude_depth)
    return std::nullopt;
  // What is known of a value holds only where the program computes it, but a guard does so anyway.
  if (basic_block block = atom.expression ? defining_block(atom.expression) : nullptr;
      scope_->contains(block) && !dominated_by_p(CDI_DOMINATORS, scope_->nest()->latch, block) &&
      is_available(id))
    if (Polynomial bare = unassuming(Polynomial::of(id), scope_->nest()); !bare.mentions(id))
      return of(bare);
  if (atom.role == Atom::Role::counter || (atom.range.low >= 0 && is_available(id)))
    return Polynomial::of(id);
  if (atom.expression && is_available(id)) {
    tree &absolute = absolute_values_[id];
    if (!absolute)
      absolute = build1(ABSU_EXPR, unsigned_type_for(TREE_TYPE(atom.expression)), atom.expression);
    return value(absolute);
  }
  if (reach_of(atom.range) <= 256)
    return Polynomial(reach_of(atom.range));
  if (atom.extremes)
    return Polynomial::of(atom.extremes->magnitude);
  if (atom.role == Atom::Role::tally) {
    auto step = atom.addends.empty()
                    ? Polynomial(reach_of(atom.step))
                    : sum_of(atom.addends, [this](tree addend) { return value(addend); });
    return step ? std::optional(*step * Polynomial::of(counter(atom.counted))) : std::nullopt;
  }
  if (reach_of(atom.range) <= power_of_two(16))
    return Polynomial(reach_of(atom.range));
  // Wrapping only ever brings a number nearer to zero, unless it makes a negative one unsigned.
  if (atom.unwrapped &&
      (!TYPE_UNSIGNED(TREE_TYPE(atom.expression)) || bounds(*atom.unwrapped).low >= 0))
    return of(*atom.unwrapped);
  if (!atom.cases.empty())
    return sum_of(atom.cases, [](const Case &one) { return one.value; });

  auto operation = atom.expression && defining_block(atom.expression)
                       ? operation_of(SSA_NAME_DEF_STMT(atom.expression))
                       : std::nullopt;
  if (!operation || (operation->code != RSHIFT_EXPR && operation->code != TRUNC_DIV_EXPR) ||
      !is_modelled(TREE_TYPE(operation->first)))
    return std::nullopt;
  std::optional<Polynomial> dividend = of(value(operation->first));
  Monomial ids = dividend ? dividend->atoms() : Monomial();
  if (!dividend || !tree_fits_uhwi_p(operation->second) || integer_zerop(operation->second) ||
      !std::all_of(ids.begin(), ids.end(), is_available))
    return dividend;
  unsigned long amount = tree_to_uhwi(operation->second);
  mpz_class divisor = operation->code == RSHIFT_EXPR ? power_of_two(std::min(amount, 60UL))
                                                     : mpz_class(std::min(amount, 1UL << 60));
  return Polynomial::of(quotient(*dividend, divisor)) + 1;
}

} // namespace sidecheck
