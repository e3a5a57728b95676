// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/values.h"

#include "model/comparison.h"
#include "model/induction.h"

namespace sidecheck {
namespace {

constexpr unsigned max_depth = 48;
constexpr size_t max_degree = 3;
constexpr size_t max_terms = 16;
constexpr unsigned max_cases = 4;
constexpr size_t max_range_facts = 6;

bool never_overflows(tree type) {
  return INTEGRAL_TYPE_P(type) && TYPE_OVERFLOW_UNDEFINED(type);
}

bool is_manageable(const Polynomial &form) {
  return form.degree() <= max_degree && form.terms().size() <= max_terms;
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

// MIN_EXPR or MAX_EXPR for a selection between the two things that it compares.
tree_code as_extremum(const Selection &selection) {
  const Comparison &test = selection.condition;
  if (!is_modelled(TREE_TYPE(test.left)))
    return ERROR_MARK;
  tree_code code = test.true_code();
  auto same = [](tree a, tree b) { return operand_equal_p(a, b); };
  if (same(test.left, selection.otherwise) && same(test.right, selection.if_holds))
    code = swap_tree_comparison(code);
  else if (!same(test.left, selection.if_holds) || !same(test.right, selection.otherwise))
    return ERROR_MARK;
  return code == LT_EXPR || code == LE_EXPR   ? MIN_EXPR
         : code == GT_EXPR || code == GE_EXPR ? MAX_EXPR
                                              : ERROR_MARK;
}

} // namespace

const mpz_class &unbounded() {
  static const mpz_class huge = power_of_two(160);
  return huge;
}

bool is_modelled(tree type) {
  return (INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type)) && TYPE_PRECISION(type) <= 64;
}

Interval range_of_type(tree type) {
  unsigned bits = TYPE_PRECISION(type);
  if (TYPE_UNSIGNED(type))
    return {0, power_of_two(bits) - 1};
  return {-power_of_two(bits - 1), power_of_two(bits - 1) - 1};
}

mpz_class integer_of(tree constant) {
  return integer_of(wi::to_wide(constant), TYPE_SIGN(TREE_TYPE(constant)));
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

const Values::Entry &Values::entry(tree value) {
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
  Operation operation{TREE_CODE(value), value, NULL_TREE, NULL_TREE};
  if (TREE_CODE(value) == SSA_NAME) {
    gimple *definition = SSA_NAME_DEF_STMT(value);
    if (auto *phi = dyn_cast<gphi *>(definition))
      return compute_phi(value, phi);
    if (!is_gimple_assign(definition) || gimple_vuse(definition))
      return opaque(value);
    operation = {gimple_assign_rhs_code(definition), gimple_assign_rhs1(definition),
                 gimple_assign_rhs2(definition), gimple_assign_rhs3(definition)};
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
  bool exact = never_overflows(type);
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
    if (range.contains(range_of_type(source)) || range.contains(bounds(input.value)))
      return Entry{input.value, widens ? input.value : input.congruent};
    return wrapping(result, widens ? input.value : input.congruent);
  }
  case ADDR_EXPR: {
    tree reference = TREE_OPERAND(operation.first, 0);
    auto address = address_of(reference);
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
  return exact ? Entry{form, form} : wrapping(result, form);
}

Values::Entry Values::compute_phi(tree result, gphi *phi) {
  basic_block block = gimple_bb(phi);
  if ((block->flags & BB_IRREDUCIBLE_LOOP) || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(result))
    return opaque(result);
  if (is_loop_header(block))
    return compute_induction(result, phi);
  if (gimple_phi_num_args(phi) == 1)
    return entry(gimple_phi_arg_def(phi, 0));
  if (auto selection = as_selection(phi))
    if (tree_code code = as_extremum(*selection); code != ERROR_MARK)
      return opaque(result, describe({code, selection->if_holds, selection->otherwise, NULL_TREE}));
  Atom atom;
  if (gimple_phi_num_args(phi) <= max_cases)
    for (edge incoming : block->preds)
      atom.cases.push_back({value(PHI_ARG_DEF_FROM_EDGE(phi, incoming)), {}, incoming});
  return opaque(result, std::move(atom));
}

Values::Entry Values::compute_induction(tree result, gphi *phi) {
  Loop *nest = gimple_bb(phi)->loop_father;
  std::optional<Increment> step = increment_of(phi, *this);
  if (!step)
    return compute_remembered(result, phi);
  Polynomial form = step->fixed * Polynomial::of(counter(nest));
  for (const auto &[incoming, amount] : step->on_edges)
    form = form + Polynomial::of(tally(incoming)) * amount;
  if (step->varying.low != 0 || step->varying.high != 0)
    form = form + Polynomial::of(tally(nest, step->varying));
  tree initial = PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(nest));
  form = form + (step->exact ? value(initial) : congruent(initial));
  if (!is_manageable(form))
    return opaque(result);
  if (Interval range = range_of_type(TREE_TYPE(result));
      step->exact && range.high < power_of_two(32))
    for (AtomId id : form.atoms())
      if (atoms_[id].counted == nest && atoms_[id].facts.size() < max_range_facts)
        for (const Polynomial &within : {range.high - form, form - range.low})
          atoms_[id].facts.push_back({within, {}, Fact::Quality::loose});
  if (!scope_ || scope_->spans(nest))
    return step->exact ? Entry{form, form} : wrapping(result, form);
  Atom atom;
  Polynomial self = Polynomial::of(atoms_.size());
  if (step->exact)
    atom.facts = {{self - form}, {form - self}};
  return opaque(result, std::move(atom));
}

// After `if (a[j] < a[least]) least = j;` the variable holds its initial value, or what `j` was in
// an earlier iteration.
Values::Entry Values::compute_remembered(tree result, gphi *phi) {
  Loop *nest = gimple_bb(phi)->loop_father;
  tree remembered = scope_ && !scope_->spans(nest) ? NULL_TREE : sole_source_of(phi);
  auto *source = remembered ? dyn_cast<gphi *>(SSA_NAME_DEF_STMT(remembered)) : nullptr;
  auto step =
      source && gimple_bb(source) == nest->header ? increment_of(source, *this) : std::nullopt;
  if (!step || !step->is_fixed())
    return opaque(result);
  AtomId now = counter(nest);
  Polynomial earlier = Polynomial::of(tally(nest, {0, 1}));
  Polynomial form = congruent(remembered).substituted(now, earlier);
  if (!congruent(remembered).mentions(now))
    return opaque(result);
  Atom atom;
  atom.cases = {
      {value(PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(nest)))},
      {step->exact ? form : wrapping(result, form).value, {{Polynomial::of(now) - 1 - earlier}}}};
  return opaque(result, std::move(atom));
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
Values::Entry Values::wrapping(tree result, const Polynomial &form) {
  tree type = TREE_TYPE(result);
  Polynomial reduced = form.reduced(TYPE_PRECISION(type));
  Interval range = range_of_type(type);
  Polynomial unwrapped = reduced;
  if (bounds(reduced).high < range.low) // As in `SIZE_MAX - i`.
    unwrapped = unwrapped + power_of_two(TYPE_PRECISION(type));
  if (range.contains(bounds(unwrapped)))
    return {unwrapped, reduced};
  Atom atom;
  atom.unwrapped = unwrapped;
  Polynomial self = Polynomial::of(atoms_.size());
  atom.facts = {{unwrapped - self, {{unwrapped - range.low}}},
                {self - unwrapped, {{range.high - unwrapped}}}};
  return {opaque(result, std::move(atom)).value, reduced};
}

AtomId Values::add(Atom atom) {
  for (Fact &fact : atom.facts)
    erase_if(fact.provisos, [&](const Proviso &p) { return bounds(p.form).low >= 0; });
  atoms_.push_back(std::move(atom));
  return atoms_.size() - 1;
}

std::optional<Polynomial> Values::address_of(tree reference) {
  poly_int64 bit_size, bit_position;
  tree offset;
  machine_mode mode;
  int is_unsigned, is_reversed, is_volatile = 0;
  tree base = get_inner_reference(reference, &bit_size, &bit_position, &offset, &mode, &is_unsigned,
                                  &is_reversed, &is_volatile);
  HOST_WIDE_INT bits;
  if (!bit_position.is_constant(&bits) || bits % BITS_PER_UNIT != 0 ||
      (offset && !is_arithmetic(offset)))
    return std::nullopt;
  Polynomial address = mpz_class(bits / BITS_PER_UNIT);
  if (offset)
    address = address + congruent(offset);
  if (TREE_CODE(base) == MEM_REF && TREE_CODE(TREE_TYPE(TREE_OPERAND(base, 0))) != VECTOR_TYPE &&
      ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(base))))
    return (address + congruent(TREE_OPERAND(base, 0)) + integer_of(TREE_OPERAND(base, 1)))
        .reduced(TYPE_PRECISION(sizetype));
  if ((!VAR_P(base) && TREE_CODE(base) != PARM_DECL) || !may_be_aliased(base) ||
      (VAR_P(base) && DECL_HARD_REGISTER(base)))
    return std::nullopt;
  auto [known, is_new] = declarations_.try_emplace(base, atoms_.size());
  if (is_new)
    opaque(build_fold_addr_expr(base));
  return address + Polynomial::of(known->second);
}

AtomId Values::counter(Loop *nest) {
  auto [known, is_new] = counters_.try_emplace(nest, atoms_.size());
  if (is_new) {
    Atom atom;
    atom.role = Atom::Role::counter;
    atom.counted = nest;
    atom.depth = loop_depth(nest);
    atom.range = {0, unbounded()};
    atom.step = {1, 1};
    atom.facts = {{Polynomial::of(known->second)}};
    add(std::move(atom));
  }
  return known->second;
}

Polynomial Values::unassuming(const Polynomial &form, const Loop *nest) {
  Polynomial result = form;
  for (AtomId id : form.atoms()) {
    const Atom &atom = atoms_[id];
    basic_block block = atom.expression ? defining_block(atom.expression) : nullptr;
    if (!block || !flow_bb_inside_loop_p(nest, block))
      continue;
    Atom bare;
    bare.expression = atom.expression;
    bare.depth = atom.depth;
    bare.range = range_of_type(TREE_TYPE(atom.expression));
    if (!atom.facts.empty() || !atom.cases.empty() || !atom.range.contains(bare.range))
      result = result.substituted(id, Polynomial::of(add(std::move(bare))));
  }
  return result;
}

AtomId Values::unknown() {
  Atom atom;
  atom.range = {-unbounded(), unbounded()};
  return add(std::move(atom));
}

AtomId Values::tally(Loop *nest, const Interval &step) {
  Polynomial count = Polynomial::of(counter(nest)), self = Polynomial::of(atoms_.size());
  Atom atom;
  atom.role = Atom::Role::tally;
  atom.counted = nest;
  atom.depth = loop_depth(nest);
  atom.step = step;
  atom.range = {step.low < 0 ? mpz_class(-unbounded()) : 0, step.high > 0 ? unbounded() : 0};
  if (step.low > -unbounded())
    atom.facts.push_back({self - count * step.low});
  if (step.high < unbounded())
    atom.facts.push_back({count * step.high - self});
  return add(std::move(atom));
}

// Each iteration enters the block by one edge, so that their tallies add up to the counter.
AtomId Values::tally(edge incoming) {
  if (tallies_.count(incoming) == 0) {
    Loop *nest = incoming->dest->loop_father;
    Polynomial rest = Polynomial::of(counter(nest));
    for (edge sibling : incoming->dest->preds)
      rest = rest - Polynomial::of(tallies_[sibling] = tally(nest, {0, 1}));
    for (edge sibling : incoming->dest->preds) {
      AtomId id = tallies_[sibling];
      atoms_[id].facts = {{Polynomial::of(id)}, {rest}, {-rest}};
    }
  }
  return tallies_[incoming];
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
  return is_gimple_min_invariant(value) ||
         scopes_.try_emplace(nest, layout_, nest, Extent::nest).first->second.is_steady(value);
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

std::string Values::to_string(const Polynomial &form) const {
  return form.to_string([this](AtomId id) -> std::string {
    const Atom &atom = atoms_[id];
    switch (atom.role) {
    case Atom::Role::counter:
      return "iteration" + std::to_string(atom.counted->num);
    case Atom::Role::tally:
      return "tally" + std::to_string(id);
    case Atom::Role::quotient:
      return "floor((" + to_string(atom.dividend) + ") / (" + to_string(atom.divisor) + "))";
    case Atom::Role::value:
      break;
    }
    return text_of(atom.expression);
  });
}

} // namespace sidecheck
