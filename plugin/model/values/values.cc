// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/values/values.h"

#include "model/cfg/operands.h"
#include "model/checks/kinds.h"
#include "model/memory/address.h"
#include "model/values/arithmetic.h"
#include "model/values/comparison.h"
#include "model/values/saturation.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

constexpr size_t max_degree = 3;
constexpr size_t max_terms = 16;
constexpr unsigned max_scale = 1 << 16;

bool never_overflows(tree type) {
  return INTEGRAL_TYPE_P(type) && TYPE_OVERFLOW_UNDEFINED(type);
}

mpz_class integer_of(const wide_int &number, signop sign) {
  mpz_class result;
  wi::to_mpz(number, result.get_mpz_t(), sign);
  return result;
}

// Whether an offset that GCC has built holds nothing but sums and products of GIMPLE values.
bool is_arithmetic(tree offset) {
  if (!is_modelled(TREE_TYPE(offset)))
    return false;
  switch (TREE_CODE(offset)) {
  case SSA_NAME:
  case INTEGER_CST:
    return true;
  CASE_CONVERT:
    return is_arithmetic(TREE_OPERAND(offset, 0));
  case PLUS_EXPR:
  case MINUS_EXPR:
  case MULT_EXPR:
    return is_arithmetic(TREE_OPERAND(offset, 0)) && is_arithmetic(TREE_OPERAND(offset, 1));
  default:
    return false;
  }
}

mpz_class integer_of(tree constant) {
  return integer_of(wi::to_wide(constant), TYPE_SIGN(TREE_TYPE(constant)));
}

} // namespace

const mpz_class &unbounded() {
  static const mpz_class huge = power_of_two(160);
  return huge;
}

bool is_modelled(tree type) {
  return is_whole(type) && TYPE_PRECISION(type) <= 64;
}

Interval range_of_type(tree type) {
  unsigned bits = TYPE_PRECISION(type);
  if (TYPE_UNSIGNED(type))
    return {0, power_of_two(bits) - 1};
  return {-power_of_two(bits - 1), power_of_two(bits - 1) - 1};
}

Interval range_of_value(tree value) {
  tree type = TREE_TYPE(value);
  Interval range = range_of_type(type);
  int_range_max known;
  if (INTEGRAL_TYPE_P(type) && is_gimple_val(value) &&
      get_global_range_query()->range_of_expr(known, value) && !known.undefined_p() &&
      !known.varying_p())
    range = {integer_of(known.lower_bound(), TYPE_SIGN(type)),
             integer_of(known.upper_bound(), TYPE_SIGN(type))};
  if (TREE_CODE(value) == ADDR_EXPR && tree_expr_nonzero_p(value))
    range.low = 1;
  return range;
}

bool Values::is_manageable(const Polynomial &form) {
  return form.degree() <= max_degree && form.terms().size() <= max_terms;
}

// What a scope assumes holds for the run that its guard lets in. An earlier iteration of a loop
// around it may have taken the fallback, and failed a check there.
bool Values::may_assume(const Loop *across) const {
  return scope_ && !(across && flow_loop_nested_p(across, scope_->nest()));
}

std::optional<Values::Operation> Values::operation_of(gimple *definition,
                                                      const Loop *across) const {
  if (std::optional<Arithmetic> tested = wrapped_arithmetic(definition)) {
    const KindRule *rule = rule_for(definition);
    bool has_passed = rule && (rule->outcome() == Outcome::ends_process ||
                               (may_assume(across) && scope_->is_assumed_to_pass(definition)));
    return Operation{tested->code, tested->first, tested->second, NULL_TREE, has_passed};
  }
  if (std::optional<Arithmetic> known = arithmetic_in_range(definition))
    return Operation{known->code, known->first, known->second, NULL_TREE, true};
  if (!is_gimple_assign(definition) || gimple_vuse(definition))
    return std::nullopt;
  return Operation{gimple_assign_rhs_code(definition), gimple_assign_rhs1(definition),
                   gimple_assign_rhs2(definition), gimple_assign_rhs3(definition),
                   never_overflows(TREE_TYPE(gimple_assign_lhs(definition)))};
}

bool Values::may_take(edge way, const Loop *across) const {
  return !may_assume(across) || !scope_->contains(way->dest) || scope_->may_take(way);
}

const Values::Entry &Values::entry(tree value) {
  // Each of a sanitizer's calls has its own tree for `(sizetype) i`.
  if (CONVERT_EXPR_P(value))
    value =
        conversions_.try_emplace({TREE_TYPE(value), TREE_OPERAND(value, 0)}, value).first->second;
  if (auto known = entries_.find(value); known != entries_.end())
    return known->second;
  depth_++;
  Entry computed = compute(value);
  depth_--;
  // Should a cycle have led here, its answer is in use already.
  return entries_.try_emplace(value, std::move(computed)).first->second;
}

Values::Entry Values::compute(tree value) {
  if (TREE_CODE(value) == INTEGER_CST)
    return {integer_of(value), integer_of(value)};
  if (depth_ > max_depth)
    return opaque(value);
  Operation operation{TREE_CODE(value), value, NULL_TREE, NULL_TREE,
                      never_overflows(TREE_TYPE(value))};
  if (TREE_CODE(value) == SSA_NAME) {
    gimple *definition = SSA_NAME_DEF_STMT(value);
    if (auto *phi = dyn_cast<gphi *>(definition))
      return compute_phi(value, phi);
    if (const Cell *cell = scope_ ? scope_->cell_read_by(definition) : nullptr)
      return content(*cell, gimple_vuse(definition));
    if (std::optional<SaturatingDecrease> decrease = as_saturating_decrease(value)) {
      Polynomial least = this->value(decrease->from) - mpz_class(decrease->amount);
      Atom atom;
      atom.facts = {{Polynomial::of(atoms_.size()) - least}};
      return opaque(value, std::move(atom));
    }
    std::optional<Operation> defined = operation_of(definition);
    if (!defined)
      return opaque(value);
    operation = *defined;
  } else if (UNARY_CLASS_P(value) || BINARY_CLASS_P(value)) {
    operation.first = TREE_OPERAND(value, 0);
    operation.second = BINARY_CLASS_P(value) ? TREE_OPERAND(value, 1) : NULL_TREE;
  }
  for (tree operand : {operation.first, operation.second, operation.third})
    if (operand && !is_modelled(TREE_TYPE(operand)))
      return opaque(value);
  if (auto arithmetic = compute_arithmetic(value, operation))
    return *arithmetic;
  return opaque(value, describe(operation));
}

std::optional<Values::Entry> Values::compute_arithmetic(tree result, const Operation &operation) {
  tree type = TREE_TYPE(result);
  bool exact = operation.is_exact;
  auto operand = [&](tree input) { return exact ? value(input) : congruent(input); };
  Polynomial form;
  switch (operation.code) {
  case SSA_NAME:
  case INTEGER_CST:
    return entry(operation.first);
  CASE_CONVERT : {
    tree source = TREE_TYPE(operation.first);
    bool widens = TYPE_PRECISION(type) > TYPE_PRECISION(source);
    if (widens && POINTER_TYPE_P(source)) // How pointers extend is up to the target.
      return std::nullopt;
    const Entry &input = entry(operation.first);
    Interval range = range_of_type(type);
    std::optional<Polynomial> ceiling;
    if (widens && TYPE_PRECISION(type) == 64 && TYPE_PRECISION(source) <= 32)
      ceiling = range_of_type(source).high;
    if (range.contains(range_of_type(source)) || range.contains(bounds(input.value)))
      return Entry{input.value, widens ? input.value : input.congruent, ceiling};
    return wrapping(result, widens ? input.value : input.congruent, ceiling);
  }
  case ADDR_EXPR: {
    tree reference = TREE_OPERAND(operation.first, 0);
    auto address = address_of(reference, true);
    if (!address)
      return std::nullopt;
    return wrapping(result, *address);
  }
  case POINTER_DIFF_EXPR:
    return wrapping(result, congruent(operation.first) - congruent(operation.second));
  case POINTER_PLUS_EXPR:
    if (TYPE_PRECISION(type) != TYPE_PRECISION(sizetype))
      return std::nullopt;
    [[fallthrough]];
  case PLUS_EXPR:
    form = operand(operation.first);
    form = form + operand(operation.second);
    break;
  case MINUS_EXPR:
    form = operand(operation.first);
    form = form - operand(operation.second);
    break;
  case MULT_EXPR:
    form = operand(operation.first);
    form = form * operand(operation.second);
    break;
  case NEGATE_EXPR:
    form = -operand(operation.first);
    break;
  case BIT_NOT_EXPR:
    form = -operand(operation.first) - 1;
    break;
  case LSHIFT_EXPR:
    if (!tree_fits_uhwi_p(operation.second) ||
        tree_to_uhwi(operation.second) >= TYPE_PRECISION(type))
      return std::nullopt;
    return wrapping(result,
                    congruent(operation.first) * power_of_two(tree_to_uhwi(operation.second)));
  default:
    return std::nullopt;
  }
  if (!is_manageable(form))
    return std::nullopt;
  return exact ? Entry{form, form} : wrapping(result, form, ceiling_of(operation));
}

// For sums, and products by a small constant.
std::optional<Polynomial> Values::ceiling_of(const Operation &operation) {
  bool is_sum = operation.code == PLUS_EXPR || operation.code == POINTER_PLUS_EXPR;
  bool scales = operation.code == MULT_EXPR && tree_fits_uhwi_p(operation.second) &&
                tree_to_uhwi(operation.second) <= max_scale;
  if (!is_sum && !scales)
    return std::nullopt;
  const Entry &first = entry(operation.first), &second = entry(operation.second);
  if (!first.ceiling && !second.ceiling)
    return std::nullopt;
  Polynomial a = first.ceiling.value_or(first.congruent),
             b = second.ceiling.value_or(second.congruent);
  if (scales && a.constant() > power_of_two(40))
    return std::nullopt;
  return is_sum ? a + b : a * b;
}

Values::Entry Values::opaque(tree result, Atom atom) {
  atom.expression = result;
  atom.range = range_of_value(result);
  tree name = result;
  while (UNARY_CLASS_P(name) || BINARY_CLASS_P(name))
    name = TREE_OPERAND(name, 0);
  if (basic_block block = defining_block(name))
    atom.depth = loop_depth(block->loop_father);
  Polynomial self = Polynomial::of(add(std::move(atom)));
  return {self, self};
}

// The atom is the one number in the type's range that is congruent to the form. So it is no larger
// than a form that is not below the range, and no smaller than one that is not above it.
Values::Entry Values::wrapping(tree result, const Polynomial &form,
                               std::optional<Polynomial> ceiling) {
  tree type = TREE_TYPE(result);
  Polynomial reduced = form.reduced(TYPE_PRECISION(type));
  Interval range = range_of_type(type);
  Polynomial unwrapped = reduced;
  if (bounds(reduced).high < range.low) // As in `SIZE_MAX - i`.
    unwrapped = unwrapped + power_of_two(TYPE_PRECISION(type));
  if (unwrapped != form)
    ceiling.reset();
  if (range.contains(bounds(unwrapped)))
    return {unwrapped, reduced, ceiling};
  Atom atom;
  atom.unwrapped = unwrapped;
  Polynomial self = Polynomial::of(atoms_.size());
  atom.facts = {{unwrapped - self, {{unwrapped - range.low}}},
                {self - unwrapped, {{range.high - ceiling.value_or(unwrapped)}}}};
  return {opaque(result, std::move(atom)).value, reduced, ceiling};
}

AtomId Values::add(Atom atom) {
  for (Fact &fact : atoms_.emplace_back(std::move(atom)).facts)
    erase_if(fact.preconditions, [&](const Precondition &p) { return bounds(p.form).low >= 0; });
  return atoms_.size() - 1;
}

std::optional<Polynomial> Values::address_of(tree reference, bool is_taken) {
  std::optional<Address> terms = address_in(reference, is_taken);
  if (!terms || (terms->offset && !is_arithmetic(terms->offset)))
    return std::nullopt;
  Polynomial address = mpz_class(terms->bytes);
  if (terms->offset)
    address = address + congruent(terms->offset);
  if (terms->pointer)
    return (address + congruent(terms->pointer)).reduced(TYPE_PRECISION(sizetype));
  auto [known, is_new] = declarations_.try_emplace(terms->variable, atoms_.size());
  if (is_new)
    opaque(build_fold_addr_expr(terms->variable));
  return address + Polynomial::of(known->second);
}

AtomId Values::unknown() {
  Atom atom;
  atom.range = {-unbounded(), unbounded()};
  return add(std::move(atom));
}

AtomId Values::quotient(const Polynomial &dividend, const Polynomial &divisor) {
  for (AtomId id : quotients_)
    if (atoms_[id].dividend == dividend && atoms_[id].divisor == divisor)
      return id;
  Atom atom;
  atom.role = Atom::Role::quotient;
  atom.dividend = dividend;
  atom.divisor = divisor;
  Interval range = bounds(dividend);
  mpz_class least = divisor.is_constant() ? divisor.constant() : 1, limit = power_of_two(62);
  atom.range = {std::clamp<mpz_class>(range.low, -limit, 0) / least - 1,
                std::clamp<mpz_class>(range.high, 0, limit) / least};
  return quotients_.emplace_back(add(std::move(atom)));
}

Interval Values::bounds(const Polynomial &form) const {
  return form.bounds([this](AtomId id) -> const Interval & { return atoms_[id].range; });
}

bool Values::is_steady(tree value, Loop *nest) {
  if (TREE_CODE(value) == SSA_NAME)
    if (basic_block block = defining_block(value); !block || !flow_bb_inside_loop_p(nest, block))
      return true;
  if (is_gimple_min_invariant(value) || TREE_CODE(value) == SAVE_EXPR)
    return true;
  static const std::set<edge> none;
  const std::set<edge> &untaken = scope_ && scope_->spans(nest) ? scope_->untaken() : none;
  return scopes_.try_emplace(nest, layout_, nest, Extent::nest, untaken)
      .first->second.is_steady(value);
}

bool Values::is_steady(const Polynomial &form, Loop *nest) {
  Monomial ids = form.atoms();
  return std::all_of(ids.begin(), ids.end(), [&](AtomId id) {
    const Atom &atom = atoms_[id];
    if (atom.counted)
      return atom.counted != nest && !flow_loop_nested_p(nest, atom.counted);
    return atom.expression && is_steady(atom.expression, nest);
  });
}

} // namespace sidecheck
