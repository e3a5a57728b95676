// SPDX-License-Identifier: GPL-3.0-or-later
// The values of PHIs: selections, and the variables of loops with the counters that move them.
#include "model/values/values.h"

#include "model/values/comparison.h"
#include "model/values/induction.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

constexpr unsigned max_cases = 4;
constexpr size_t max_states = 32;
constexpr size_t max_range_facts = 6;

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

// The one PHI of NEST from which a few operations compute VALUE, if there is one.
gphi *sole_variable_in(tree value, Loop *nest, const Values &values) {
  constexpr unsigned max_operations = 4;
  auto varies = [&](tree operand) {
    return operand && defining_block(operand) &&
           flow_bb_inside_loop_p(nest, defining_block(operand));
  };
  for (unsigned i = 0; i <= max_operations && varies(value); i++) {
    if (auto *phi = dyn_cast<gphi *>(SSA_NAME_DEF_STMT(value)))
      return phi;
    std::optional<Values::Operation> operation = values.operation_of(SSA_NAME_DEF_STMT(value));
    if (!operation || operation->third || varies(operation->first) == varies(operation->second))
      return nullptr;
    value = varies(operation->first) ? operation->first : operation->second;
  }
  return nullptr;
}

} // namespace

tree Values::forwarded(tree value, const Cell &cell) {
  if (defining_block(value) && !virtual_operand_p(value) &&
      scope_->cell_read_by(SSA_NAME_DEF_STMT(value)) == &cell)
    value = gimple_vuse(SSA_NAME_DEF_STMT(value));
  if (!virtual_operand_p(value))
    return value;
  tree stored = scope_->content_of(cell, value);
  return stored && !virtual_operand_p(stored) ? forwarded(stored, cell) : stored;
}

const Values::Entry &Values::content(const Cell &cell, tree state) {
  tree stored = scope_->content_of(cell, state);
  if (stored && !virtual_operand_p(stored))
    return entry(stored);
  std::pair key(&cell, stored ? stored : state);
  if (auto known = contents_.find(key); known != contents_.end())
    return known->second;
  // This varies as the load does, but has none of its known range.
  tree result = build1(PAREN_EXPR, TREE_TYPE(cell.initial), gimple_assign_lhs(cell.load));
  Entry computed = stored && ++depth_ <= max_depth
                       ? compute_phi(result, as_a<gphi *>(SSA_NAME_DEF_STMT(stored)), &cell)
                       : opaque(result);
  depth_ -= stored ? 1 : 0;
  return contents_.try_emplace(key, std::move(computed)).first->second;
}

const Values::Entry &Values::argument(gphi *phi, edge way, const Cell *cell) {
  tree passed = PHI_ARG_DEF_FROM_EDGE(phi, way);
  return cell ? content(*cell, passed) : entry(passed);
}

Values::Entry Values::compute_phi(tree result, gphi *phi, const Cell *cell) {
  basic_block block = gimple_bb(phi);
  if ((block->flags & BB_IRREDUCIBLE_LOOP) ||
      SSA_NAME_OCCURS_IN_ABNORMAL_PHI(gimple_phi_result(phi)))
    return opaque(result);
  if (is_loop_header(block))
    return compute_induction(result, phi, cell);
  std::vector<edge> ways;
  for (edge incoming : block->preds)
    if (may_take(incoming))
      ways.push_back(incoming);
  if (ways.size() == 1)
    return argument(phi, ways[0], cell);
  if (auto selection = cell ? std::nullopt : as_selection(phi))
    if (tree_code code = as_extremum(*selection); code != ERROR_MARK)
      return opaque(result, describe({code, selection->if_holds, selection->otherwise, NULL_TREE}));
  Atom atom;
  if (ways.size() <= max_cases)
    for (edge incoming : ways)
      atom.cases.push_back({argument(phi, incoming, cell).value, {}, incoming});
  return opaque(result, std::move(atom));
}

Values::Entry Values::compute_induction(tree result, gphi *phi, const Cell *cell) {
  Loop *nest = gimple_bb(phi)->loop_father;
  std::optional<Increment> step = increment_of(phi, *this, cell);
  if (!step)
    return cell ? compute_flag(result, phi, *cell) : compute_remembered(result, phi);
  Polynomial form = step->fixed * Polynomial::of(counter(nest));
  for (const auto &[incoming, amount] : step->on_edges)
    form = form + Polynomial::of(tally(incoming)) * amount;
  if (step->varying.low != 0 || step->varying.high != 0)
    form = form + Polynomial::of(tally(nest, step->varying));
  if (!step->addends.empty()) {
    AtomId sum = tally(nest, {step->addends_raise ? mpz_class(0) : -unbounded(), unbounded()});
    atoms_[sum].addends = step->addends;
    form = form + Polynomial::of(sum);
  }
  const Entry &initial = argument(phi, loop_preheader_edge(nest), cell);
  form = form + (step->exact ? initial.value : initial.congruent);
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

// A cell to which the loop assigns only constants holds one of them, or what it held at first. Such
// is the flag with which gfortran detects recursion.
Values::Entry Values::compute_flag(tree result, gphi *phi, const Cell &cell) {
  std::vector<tree> states = {gimple_phi_result(phi)}, contents;
  for (size_t next = 0; next < states.size(); next++) {
    gimple *join = SSA_NAME_DEF_STMT(states[next]);
    for (edge incoming : gimple_bb(join)->preds) {
      if (!may_take(incoming))
        continue;
      tree stored = forwarded(PHI_ARG_DEF_FROM_EDGE(join, incoming), cell);
      bool is_state = stored && virtual_operand_p(stored);
      if (!is_state && !(stored && (stored == cell.initial || TREE_CODE(stored) == INTEGER_CST)))
        return opaque(result);
      if (std::vector<tree> &found = is_state ? states : contents; !has(found, stored))
        found.push_back(stored);
    }
    if (contents.size() > max_cases || states.size() > max_states)
      return opaque(result);
  }
  Atom atom;
  for (tree stored : contents)
    atom.cases.push_back({value(stored)});
  return opaque(result, std::move(atom));
}

// After `if (a[j] < a[least]) least = j;` the variable holds its initial value, or what `j` was in
// an earlier iteration. GCC's PRE leaves such variables too, of values like `(size_t) (j + 1)`.
Values::Entry Values::compute_remembered(tree result, gphi *phi) {
  Loop *nest = gimple_bb(phi)->loop_father;
  tree remembered = scope_ && !scope_->spans(nest) ? NULL_TREE : sole_source_of(phi);
  gphi *source = remembered ? sole_variable_in(remembered, nest, *this) : nullptr;
  auto step =
      source && gimple_bb(source) == nest->header ? increment_of(source, *this) : std::nullopt;
  if (!step || !step->is_fixed())
    return opaque(result);
  AtomId now = counter(nest);
  auto moves_evenly = [&](const Polynomial &form) {
    return form.degree_in(now) == 1 && is_steady(form.coefficient(now), nest) &&
           is_steady(form.coefficient(now, 0), nest);
  };
  bool is_variable = remembered == gimple_phi_result(source);
  if (is_variable ? !congruent(remembered).mentions(now) : !moves_evenly(congruent(remembered)))
    return opaque(result);
  bool is_exact = is_variable ? step->exact : value(remembered) == congruent(remembered);
  Polynomial earlier = Polynomial::of(tally(nest, {0, 1}));
  Polynomial form = congruent(remembered).substituted(now, earlier);
  Atom atom;
  atom.cases = {
      {value(PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(nest)))},
      {is_exact ? form : wrapping(result, form).value, {{Polynomial::of(now) - 1 - earlier}}}};
  return opaque(result, std::move(atom));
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

void Values::assume_trips(Loop *nest, long trips) {
  AtomId id = counter(nest);
  atoms_[id].facts.push_back({Polynomial(trips - 1) - Polynomial::of(id)});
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

} // namespace sidecheck
