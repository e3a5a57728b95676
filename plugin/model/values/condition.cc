// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/values/condition.h"

#include "model/values/arithmetic.h"
#include "model/values/trip-count.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

constexpr unsigned max_nesting = 6;

bool is_boolean_valued(tree value) {
  return is_modelled(TREE_TYPE(value)) && Interval{0, 1}.contains(range_of_value(value));
}

Comparison is_nonzero(tree value, bool outcome) {
  return {NE_EXPR, value, build_zero_cst(TREE_TYPE(value)), outcome};
}

// How many low bits a sanitizer's test of alignment looks at.
std::optional<unsigned> bits_tested_for_zero(const Comparison &comparison) {
  if (comparison.true_code() != EQ_EXPR || TREE_CODE(comparison.left) != BIT_AND_EXPR ||
      !integer_zerop(comparison.right))
    return std::nullopt;
  return exact_log2(tree_to_uhwi(TREE_OPERAND(comparison.left, 1)) + 1);
}

// Drops the parts that make no difference.
Condition combine(Condition::Kind kind, std::vector<Condition> parts, const Values &values) {
  erase_if(parts, [&](const Condition &part) {
    if (part.kind != Condition::Kind::inequality)
      return false;
    Interval range = values.bounds(part.form);
    return kind == Condition::Kind::all ? range.low >= 0 : range.high < 0;
  });
  return parts.size() == 1 ? parts.front() : Condition{kind, std::move(parts)};
}

class Decomposer {
public:
  explicit Decomposer(Values &values) : values_(values) {}

  Condition of(const Comparison &comparison, unsigned depth = 0) {
    std::optional<Condition> result;
    if (is_widened_arithmetic(comparison.left))
      result = of_integers(comparison);
    else if (!is_modelled(TREE_TYPE(comparison.left)))
      result = Condition{Condition::Kind::unknown};
    else if (std::optional<unsigned> bits = bits_tested_for_zero(comparison))
      result = Condition{Condition::Kind::multiple,
                         {},
                         values_.congruent(TREE_OPERAND(comparison.left, 0)).reduced(*bits),
                         {},
                         power_of_two(*bits)};
    else if (depth < max_nesting)
      result = of_truth_value(comparison, depth + 1);
    if (!result)
      result = of_integers(comparison);
    if (!result->source)
      result->source = comparison;
    return *result;
  }

private:
  Polynomial exact_value(tree operand) {
    if (!is_widened_arithmetic(operand))
      return values_.value(operand);
    auto narrow = [&](int index) {
      tree wide = TREE_OPERAND(operand, index);
      return values_.value(CONVERT_EXPR_P(wide) ? TREE_OPERAND(wide, 0) : wide);
    };
    Polynomial first = narrow(0), second = narrow(1);
    return TREE_CODE(operand) == PLUS_EXPR    ? first + second
           : TREE_CODE(operand) == MINUS_EXPR ? first - second
                                              : first * second;
  }

  Condition of_integers(const Comparison &comparison) {
    Polynomial left = exact_value(comparison.left);
    Polynomial difference = left - values_.value(comparison.right);
    auto holds = [](Polynomial form) {
      return Condition{Condition::Kind::inequality, {}, std::move(form)};
    };
    switch (comparison.true_code()) {
    case GE_EXPR:
      return holds(difference);
    case GT_EXPR:
      return holds(difference - 1);
    case LE_EXPR:
      return holds(-difference);
    case LT_EXPR:
      return holds(-difference - 1);
    case EQ_EXPR:
      return combine(Condition::Kind::all, {holds(difference), holds(-difference)}, values_);
    case NE_EXPR:
      // GCC's range propagation turns `j < 500` into this where it knows that j is at most 500.
      if (TREE_CODE(comparison.left) == SSA_NAME && TREE_CODE(comparison.right) == INTEGER_CST)
        if (range_of_value(comparison.left).high == values_.value(comparison.right).constant())
          return holds(-difference - 1);
      return combine(Condition::Kind::any, {holds(difference - 1), holds(-difference - 1)},
                     values_);
    default:
      return {Condition::Kind::unknown};
    }
  }

  // Looks through `flag != 0` to what computed the flag.
  std::optional<Condition> of_truth_value(const Comparison &comparison, unsigned depth) {
    tree_code code = comparison.true_code();
    tree flag = comparison.left;
    bool against_one = integer_onep(comparison.right) && is_boolean_valued(flag);
    if ((code != EQ_EXPR && code != NE_EXPR) || TREE_CODE(flag) != SSA_NAME ||
        !(integer_zerop(comparison.right) || against_one))
      return std::nullopt;
    bool nonzero = (code == NE_EXPR) != against_one;
    auto *definition = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(flag));
    if (!definition)
      return of_selection(flag, nonzero, depth);

    if (std::optional<Tests> tests = overflow_tests_in(is_nonzero(flag, nonzero))) {
      std::vector<Condition> parts;
      for (const Comparison &test : *tests)
        parts.push_back(of(test));
      return combine(Condition::Kind::all, std::move(parts), values_);
    }
    tree_code operation = gimple_assign_rhs_code(definition);
    tree first = gimple_assign_rhs1(definition), second = gimple_assign_rhs2(definition);
    if (TREE_CODE_CLASS(operation) == tcc_comparison)
      return of({operation, first, second, nonzero}, depth);
    if (CONVERT_EXPR_CODE_P(operation) && is_boolean_valued(first))
      return of(is_nonzero(first, nonzero), depth);
    if (operation == BIT_NOT_EXPR && TYPE_PRECISION(TREE_TYPE(flag)) == 1)
      return of(is_nonzero(first, !nonzero), depth);
    if (operation == BIT_IOR_EXPR ||
        (operation == BIT_AND_EXPR && is_boolean_valued(first) && is_boolean_valued(second))) {
      bool needs_both = (operation == BIT_AND_EXPR) == nonzero;
      return combine(
          needs_both ? Condition::Kind::all : Condition::Kind::any,
          {of(is_nonzero(first, nonzero), depth), of(is_nonzero(second, nonzero), depth)}, values_);
    }
    return std::nullopt;
  }

  // An inlined `return a && b` leaves `flag = a ? b : 0`.
  std::optional<Condition> of_selection(tree flag, bool nonzero, unsigned depth) {
    auto *phi = dyn_cast<gphi *>(SSA_NAME_DEF_STMT(flag));
    auto selection = phi ? as_selection(phi) : std::nullopt;
    if (!selection || !is_boolean_valued(flag) || (gimple_bb(phi)->flags & BB_IRREDUCIBLE_LOOP))
      return std::nullopt;
    if (TREE_CODE(selection->otherwise) != INTEGER_CST)
      selection = {selection->condition.negated(), selection->otherwise, selection->if_holds};
    // Only with the constant on the deciding side is the other arm sure to have run.
    if (TREE_CODE(selection->otherwise) != INTEGER_CST ||
        integer_zerop(selection->otherwise) != nonzero)
      return std::nullopt;
    return combine(
        Condition::Kind::all,
        {of(selection->condition, depth), of(is_nonzero(selection->if_holds, nonzero), depth)},
        values_);
  }

  Values &values_;
};

void collect_facts(const Condition &condition, Loop *continued, Values &values,
                   std::vector<Fact> &facts) {
  size_t first = facts.size();
  const std::vector<Condition> &parts = condition.parts;
  auto is_inequality = [](const Condition &part) {
    return part.kind == Condition::Kind::inequality;
  };
  if (is_inequality(condition)) {
    facts.push_back({condition.form});
  } else if (condition.kind == Condition::Kind::all) {
    for (const Condition &part : parts)
      collect_facts(part, continued, values, facts);
    return;
  } else if (parts.size() == 2 && is_inequality(parts[0]) && is_inequality(parts[1])) {
    facts.push_back({parts[0].form, {{-parts[1].form - 1}}});
    facts.push_back({parts[1].form, {{-parts[0].form - 1}}});
  }
  if (!continued || !condition.source || facts.size() == first)
    return;
  if (auto bound = bound_on_counter(*condition.source, continued, values)) {
    for (size_t i = first; i < facts.size(); i++)
      facts[i].quality = Fact::Quality::second;
    facts.insert(facts.begin() + static_cast<ptrdiff_t>(first), *bound);
  }
}

std::vector<Fact> facts_of(const Comparison &comparison, Loop *continued, Values &values) {
  std::vector<Fact> facts;
  collect_facts(condition_of(comparison, values), continued, values, facts);
  return facts;
}

} // namespace

Condition condition_of(const Comparison &comparison, Values &values) {
  return Decomposer(values).of(comparison);
}

std::vector<Fact> facts_of(const Comparison &comparison, Values &values) {
  return facts_of(comparison, nullptr, values);
}

std::vector<Fact> facts_on(edge branch, Values &values) {
  Loop *nest = branch->src->loop_father;
  bool continues = loop_outer(nest) && loop_exit_edge_p(nest, other_successor(branch)) &&
                   !(branch->src->flags & BB_IRREDUCIBLE_LOOP) &&
                   dominated_by_p(CDI_DOMINATORS, nest->latch, branch->src);
  return facts_of(comparison_on(branch), continues ? nest : nullptr, values);
}

} // namespace sidecheck
