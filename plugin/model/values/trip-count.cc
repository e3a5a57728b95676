// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/values/trip-count.h"

#include "model/values/arithmetic.h"
#include "model/values/condition.h"

namespace sidecheck {
namespace {

// How a form moves from one iteration to the next.
struct Motion {
  Polynomial start, least_step, greatest_step;
};

std::optional<Motion> motion_of(const Polynomial &form, Loop *nest, Values &values) {
  Motion motion{form, {}, {}};
  for (AtomId id : form.atoms()) {
    const Atom &atom = values.atom(id);
    if (atom.counted != nest)
      continue;
    Polynomial factor = form.coefficient(id);
    if (form.degree_in(id) > 1 || !values.is_steady(factor, nest) ||
        (atom.role != Atom::Role::counter && !factor.is_constant()))
      return std::nullopt;
    bool rises = factor.constant() > 0;
    motion.least_step = motion.least_step + factor * (rises ? atom.step.low : atom.step.high);
    motion.greatest_step = motion.greatest_step + factor * (rises ? atom.step.high : atom.step.low);
    motion.start = motion.start.coefficient(id, 0);
  }
  if (motion.start == form || !values.is_steady(motion.start, nest))
    return std::nullopt;
  return motion;
}

// `x != y` ends the loop when their difference reaches zero, whatever wraps on the way.
std::optional<Fact> bound_by_difference(const Comparison &stays, Loop *nest, Values &values) {
  Polynomial difference = values.congruent(stays.right);
  difference =
      (difference - values.congruent(stays.left)).reduced(TYPE_PRECISION(TREE_TYPE(stays.left)));
  auto motion = motion_of(difference, nest, values);
  if (!motion || !motion->least_step.is_constant() || motion->least_step != motion->greatest_step)
    return std::nullopt;
  mpz_class step = motion->least_step.constant();
  if (step == 0)
    return std::nullopt;
  Polynomial sign = step < 0 ? 1 : -1;
  step = abs(step);
  basic_block before = loop_preheader_edge(nest)->src;
  Fact bound{sign * difference - step, {{sign * motion->start, before}}};
  if (!motion->start.is_multiple_of(step))
    bound.preconditions.push_back({sign * motion->start, before, step});
  return bound;
}

// Replaces SIDE, if it is an atom that may wrap, by its polynomial. It cannot wrap if it starts in
// range and moves towards LIMIT, which it does not pass, with room for one more step beyond.
bool unwrap(Polynomial &side, const Polynomial &limit, bool rises, Loop *nest, Values &values,
            std::vector<Precondition> &preconditions) {
  Monomial ids = side.atoms();
  if (ids.size() != 1 || side != Polynomial::of(ids[0]) || !values.atom(ids[0]).unwrapped)
    return false;
  const Atom &atom = values.atom(ids[0]);
  auto motion = motion_of(*atom.unwrapped, nest, values);
  if (!motion)
    return false;
  Interval range = range_of_type(TREE_TYPE(atom.expression));
  std::array<Polynomial, 4> needed = {motion->start - range.low, range.high - motion->start,
                                      rises ? motion->least_step : -motion->greatest_step,
                                      rises ? range.high - limit - motion->greatest_step
                                            : limit + motion->least_step - range.low};
  for (const Polynomial &form : needed)
    if (values.bounds(form).high < 0)
      return false;
  for (const Polynomial &form : needed)
    preconditions.push_back({form, loop_preheader_edge(nest)->src});
  side = *atom.unwrapped;
  return true;
}

} // namespace

std::optional<Fact> bound_on_counter(const Comparison &stays, Loop *nest, Values &values) {
  if (!is_modelled(TREE_TYPE(stays.left)) || is_widened_arithmetic(stays.left))
    return std::nullopt;
  tree_code code = stays.true_code();
  if (code == NE_EXPR)
    return bound_by_difference(stays, nest, values);
  if (code == EQ_EXPR)
    return std::nullopt;
  bool left_is_less = code == LT_EXPR || code == LE_EXPR;
  Polynomial gap = code == LT_EXPR || code == GT_EXPR ? 1 : 0;
  Polynomial less = values.value(left_is_less ? stays.left : stays.right);
  Polynomial more = values.value(left_is_less ? stays.right : stays.left);
  Polynomial ceiling = more - gap, floor = less + gap;
  std::vector<Precondition> preconditions;
  bool unwrapped = unwrap(less, ceiling, true, nest, values, preconditions);
  unwrapped |= unwrap(more, floor, false, nest, values, preconditions);
  if (!unwrapped)
    return std::nullopt;
  return Fact{more - less - gap, preconditions};
}

std::optional<TripCount> trip_count_by(edge exit, Loop *nest, Values &values) {
  if (exit->src->loop_father != nest || !final_branch(exit->src) ||
      (exit->src->flags & BB_IRREDUCIBLE_LOOP) ||
      !dominated_by_p(CDI_DOMINATORS, nest->latch, exit->src))
    return std::nullopt;
  edge stays = other_successor(exit);
  AtomId counter = values.counter(nest);
  for (const Fact &fact : facts_on(stays, values)) {
    Polynomial stride = -fact.form.coefficient(counter);
    if (fact.form.degree_in(counter) != 1 || !stride.is_constant() || stride.constant() <= 0)
      continue;
    Condition condition = condition_of(comparison_on(stays), values);
    TripCount count = {fact.form.coefficient(counter, 0), stride.constant(), fact.preconditions,
                       condition.kind != Condition::Kind::all};
    // A difference that goes once round its type is zero before that.
    if (condition.source && condition.source->true_code() == NE_EXPR)
      count.preconditions.push_back(
          {Polynomial(power_of_two(TYPE_PRECISION(TREE_TYPE(condition.source->left)))) - 1 -
           stride - count.distance});
    return count;
  }
  return std::nullopt;
}

} // namespace sidecheck
