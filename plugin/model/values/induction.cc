// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/values/induction.h"

#include "model/values/saturation.h"

namespace sidecheck {
namespace {

constexpr unsigned max_visits = 96;

// The least and the most that STEP adds, if its fixed part is a number.
std::optional<Interval> extremes(const Increment &step) {
  if (!step.fixed.is_constant() || !step.addends.empty())
    return std::nullopt;
  Interval total{step.varying.low + step.fixed.constant(),
                 step.varying.high + step.fixed.constant()};
  for (const auto &[incoming, amount] : step.on_edges)
    total.high += amount;
  return total;
}

// Sums on an infinite end must not make it look finite.
void saturate(Interval &range) {
  mpz_class half = unbounded() / 2;
  if (range.low < -half)
    range.low = -unbounded();
  if (range.high > half)
    range.high = unbounded();
}

// Follows definitions from a value back to the header's PHI.
class Walk {
public:
  // OUTERMOST is the loop whose variable is being followed, if this is one within it.
  Walk(gphi *phi, Values &values, const Cell *cell, unsigned &visits,
       const Loop *outermost = nullptr)
      : start_(gimple_phi_result(phi)),
        type_(TREE_TYPE(virtual_operand_p(start_) ? cell->initial : start_)), cell_(cell),
        nest_(gimple_bb(phi)->loop_father), outermost_(outermost ? outermost : nest_),
        values_(values), visits_(visits) {}

  std::optional<Increment> around() {
    auto step = to(PHI_ARG_DEF_FROM_EDGE(SSA_NAME_DEF_STMT(start_), loop_latch_edge(nest_)));
    if (step)
      saturate(step->varying);
    return step;
  }

private:
  std::optional<Increment> to(tree value) {
    if (cell_ && !(value = values_.forwarded(value, *cell_)))
      return std::nullopt;
    if (value == start_)
      return Increment{};
    basic_block block = defining_block(value);
    if (!block || !flow_bb_inside_loop_p(nest_, block) || (block->flags & BB_IRREDUCIBLE_LOOP) ||
        (!virtual_operand_p(value) && (!is_modelled(TREE_TYPE(value)) ||
                                       TYPE_PRECISION(TREE_TYPE(value)) < TYPE_PRECISION(type_))))
      return std::nullopt;
    if (auto known = steps_.find(value); known != steps_.end())
      return known->second;
    if (++visits_ > max_visits)
      return std::nullopt;
    gimple *definition = SSA_NAME_DEF_STMT(value);
    std::optional<Increment> step;
    if (std::optional<SaturatingDecrease> decrease = as_saturating_decrease(value)) {
      if ((step = to(decrease->from)) && step->exact) {
        step->fixed = step->fixed - mpz_class(decrease->amount);
        step->varying.high = unbounded();
      } else {
        step.reset();
      }
    } else if (auto operation = values_.operation_of(definition, outermost_))
      step = through(*operation, TREE_TYPE(value));
    else if (auto *phi = dyn_cast<gphi *>(definition); phi && block != nest_->header)
      step = is_loop_header(block) ? through_inner_loop(phi) : through_join(phi);
    return steps_[value] = step;
  }

  std::optional<Increment> through(const Values::Operation &operation, tree type) {
    tree_code code = operation.code;
    tree first = operation.first, second = operation.second;
    bool is_sum = code == PLUS_EXPR || code == POINTER_PLUS_EXPR || code == MINUS_EXPR;
    if (!is_sum && code != SSA_NAME && !CONVERT_EXPR_CODE_P(code))
      return std::nullopt;
    auto step = to(first);
    if (!step && code == PLUS_EXPR) {
      std::swap(first, second);
      step = to(first);
    }
    if (!step)
      return step;
    bool exact = operation.is_exact && types_compatible_p(type, type_);
    step->exact &= exact;
    if (!is_sum)
      return step;

    if (values_.is_steady(second, nest_)) {
      Polynomial addend =
          exact ? values_.value(second) : values_.congruent(second).reduced(TYPE_PRECISION(type));
      addend = values_.unassuming(addend, nest_);
      step->fixed = code == MINUS_EXPR ? step->fixed - addend : step->fixed + addend;
      return step;
    }
    Interval addend = range_of_addend(second);
    if (values_.is_strip() && addend.high - addend.low > small_step) {
      step->addends.push_back(second);
      step->addends_raise &= code != MINUS_EXPR && addend.low >= 0;
      return step;
    }
    // So wide a range bounds nothing, as with half the distance in a binary search.
    if (8 * (addend.high - addend.low) >= power_of_two(TYPE_PRECISION(type)))
      return std::nullopt;
    step->varying.low += code == MINUS_EXPR ? mpz_class(-addend.high) : addend.low;
    step->varying.high += code == MINUS_EXPR ? mpz_class(-addend.low) : addend.high;
    return step;
  }

  // `k += a[i] < pivot` adds a widened Boolean.
  static Interval range_of_addend(tree addend) {
    Interval range = range_of_value(addend);
    tree source = CONVERT_EXPR_P(addend) ? TREE_OPERAND(addend, 0) : NULL_TREE;
    if (TREE_CODE(addend) == SSA_NAME && gimple_assign_cast_p(SSA_NAME_DEF_STMT(addend)))
      source = gimple_assign_rhs1(SSA_NAME_DEF_STMT(addend));
    if (source && is_modelled(TREE_TYPE(source)))
      if (Interval narrow = range_of_value(source); range.contains(narrow))
        return narrow;
    return range;
  }

  std::optional<Increment> through_join(gphi *phi) {
    std::vector<Increment> arms;
    std::vector<edge> ways;
    for (edge incoming : gimple_bb(phi)->preds) {
      if (!values_.may_take(incoming, outermost_))
        continue;
      ways.push_back(incoming);
      auto arm = to(PHI_ARG_DEF_FROM_EDGE(phi, incoming));
      if (!arm)
        return std::nullopt;
      arms.push_back(*arm);
    }
    if (arms.empty())
      return std::nullopt;
    Increment joined = arms.front();
    bool alike = true;
    for (const Increment &arm : arms) {
      joined.exact &= arm.exact;
      joined.addends_raise &= arm.addends_raise;
      for (tree addend : arm.addends)
        for (auto missing = std::count(arm.addends.begin(), arm.addends.end(), addend) -
                            std::count(joined.addends.begin(), joined.addends.end(), addend);
             missing > 0; missing--)
          joined.addends.push_back(addend);
      joined.varying = {std::min(joined.varying.low, arm.varying.low),
                        std::max(joined.varying.high, arm.varying.high)};
      Polynomial difference = arm.fixed - joined.fixed;
      alike &= difference.is_constant() && arm.on_edges == joined.on_edges;
      if (alike && difference.constant() < 0)
        joined.fixed = arm.fixed;
    }
    bool once_per_iteration = gimple_bb(phi)->loop_father == nest_ &&
                              dominated_by_p(CDI_DOMINATORS, nest_->latch, gimple_bb(phi));
    for (unsigned i = 0; alike && i < arms.size(); i++)
      if (mpz_class extra = (arms[i].fixed - joined.fixed).constant(); extra != 0) {
        alike = once_per_iteration;
        joined.on_edges.emplace_back(ways[i], extra);
      }
    return alike ? joined : hull(arms, joined.exact);
  }

  static std::optional<Increment> hull(const std::vector<Increment> &arms, bool exact) {
    std::optional<Interval> all;
    for (const Increment &arm : arms) {
      auto range = extremes(arm);
      if (!range)
        return std::nullopt;
      all =
          all ? Interval{std::min(all->low, range->low), std::max(all->high, range->high)} : *range;
    }
    Increment step;
    step.varying = *all;
    step.exact = exact;
    return step;
  }

  // An inner loop moves the variable any distance, but perhaps in one direction only.
  std::optional<Increment> through_inner_loop(gphi *phi) {
    auto step = to(PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(gimple_bb(phi)->loop_father)));
    auto inner = step ? Walk(phi, values_, cell_, visits_, outermost_).around() : std::nullopt;
    auto range = inner ? extremes(*inner) : std::nullopt;
    if (!range)
      return std::nullopt;
    step->exact &= inner->exact;
    if (range->low < 0)
      step->varying.low = -unbounded();
    if (range->high > 0)
      step->varying.high = unbounded();
    return step;
  }

  tree start_, type_;
  const Cell *cell_;
  Loop *nest_;
  const Loop *outermost_;
  Values &values_;
  unsigned &visits_;
  std::unordered_map<tree, std::optional<Increment>> steps_;
};

// In `for (p = first, q = first + 1; ...; p = q, ++q)` the variable `p` stays one step behind `q`.
std::optional<Increment> increment_of_follower(gphi *phi, Values &values, unsigned &visits) {
  Loop *nest = gimple_bb(phi)->loop_father;
  tree next = PHI_ARG_DEF_FROM_EDGE(phi, loop_latch_edge(nest));
  auto *leader =
      defining_block(next) == nest->header ? dyn_cast<gphi *>(SSA_NAME_DEF_STMT(next)) : nullptr;
  auto step = leader ? Walk(leader, values, nullptr, visits).around() : std::nullopt;
  if (!step || !step->is_fixed())
    return std::nullopt;
  auto initial = [&](gphi *variable) {
    return values.congruent(PHI_ARG_DEF_FROM_EDGE(variable, loop_preheader_edge(nest)));
  };
  Polynomial lag = initial(leader) - initial(phi) - step->fixed;
  step->exact = false;
  return lag.reduced(TYPE_PRECISION(TREE_TYPE(next))) == 0 ? step : std::nullopt;
}

} // namespace

std::optional<Increment> increment_of(gphi *phi, Values &values, const Cell *cell) {
  unsigned visits = 0;
  std::optional<Increment> step = Walk(phi, values, cell, visits).around();
  return step || virtual_operand_p(gimple_phi_result(phi))
             ? step
             : increment_of_follower(phi, values, visits);
}

tree sole_source_of(gphi *phi) {
  Loop *nest = gimple_bb(phi)->loop_father;
  std::vector<tree> pending = {PHI_ARG_DEF_FROM_EDGE(phi, loop_latch_edge(nest))};
  tree source = NULL_TREE;
  for (unsigned visits = 0; !pending.empty(); visits++) {
    tree value = pending.back();
    pending.pop_back();
    basic_block block = defining_block(value);
    if (!block || visits == max_visits)
      return NULL_TREE;
    auto *join = dyn_cast<gphi *>(SSA_NAME_DEF_STMT(value));
    if (join && block->loop_father == nest && block != nest->header)
      for (unsigned i = 0; i < gimple_phi_num_args(join); i++)
        pending.push_back(gimple_phi_arg_def(join, i));
    else if (value != gimple_phi_result(phi) && source && source != value)
      return NULL_TREE;
    else if (value != gimple_phi_result(phi))
      source = value;
  }
  return source;
}

} // namespace sidecheck
