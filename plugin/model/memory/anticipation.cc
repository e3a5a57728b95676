// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/memory/anticipation.h"

#include "model/cfg/blocks.h"
#include "model/effects/effects.h"
#include "model/values/arithmetic.h"

namespace sidecheck {
namespace {

constexpr size_t max_tests = 12;
constexpr unsigned max_witness_steps = 32;

void merge(const Tests &more, Tests &tests) {
  for (const Comparison &test : more)
    if (std::none_of(tests.begin(), tests.end(),
                     [&](const Comparison &known) { return known.same_test(test); }))
      tests.push_back(test);
}

} // namespace

Anticipation::Anticipation(Scope &scope, Values &values,
                           const Dereferenceability &dereferenceability,
                           const std::vector<Check> &checks)
    : scope_(scope), values_(values), dereferenceability_(dereferenceability) {
  for (const Check &check : checks)
    checks_[check.statement] = &check;
}

// Whether running STATEMENT in the guard could do what the program would not.
bool Anticipation::is_risky(gimple *statement) const {
  // The guard lets such arithmetic wrap.
  if (auto operation = wrapped_arithmetic(statement); operation && operation->second)
    return false;
  Effects effects = effects_of(statement);
  if (!gimple_assign_load_p(statement))
    return effects.may_fault || effects.may_raise_exception;
  return sanitizes_guards() ||
         (effects.may_fault && !dereferenceability_.is_safe_at(statement, scope_.entry()->src));
}

bool Anticipation::is_harmless(tree value) const {
  std::vector<gimple *> statements;
  scope_.trace(value, statements);
  return std::none_of(statements.begin(), statements.end(),
                      [this](gimple *statement) { return is_risky(statement); });
}

std::optional<Tests> Anticipation::to_compute(tree value) {
  std::vector<gimple *> statements;
  scope_.trace(value, statements);
  Tests tests;
  for (gimple *statement : statements) {
    if (!is_risky(statement))
      continue;
    // Both arms of a selection get computed.
    if (!dominated_by_p(CDI_DOMINATORS, gimple_bb(statements.back()), gimple_bb(statement)) ||
        !add_path_to_load(statement, tests))
      return std::nullopt;
  }
  return tests;
}

std::optional<Tests> Anticipation::to_compute(const Comparison &comparison) {
  auto tests = to_compute(comparison.left), more = to_compute(comparison.right);
  if (!tests || !more)
    return std::nullopt;
  merge(*more, *tests);
  return tests;
}

// A load under a condition is still safe if the program is sure to touch the same object.
bool Anticipation::add_path_to_load(gimple *load, Tests &tests) {
  if (Tests direct = tests; add_path_to(load, direct)) {
    tests = std::move(direct);
    return true;
  }
  if (!gimple_assign_load_p(load) || sanitizes_guards())
    return false;
  basic_block from = gimple_bb(load);
  while (!path_to(from))
    from = get_immediate_dominator(CDI_DOMINATORS, from);
  merge(*path_to(from), tests);
  for (basic_block earlier = from; earlier != scope_.blocks().front();) {
    earlier = get_immediate_dominator(CDI_DOMINATORS, earlier);
    for (gimple *statement : statements_in(earlier))
      if (flow_bb_inside_loop_p(earlier->loop_father, from) &&
          vouches_for(statement, gimple_assign_rhs1(load)))
        return true;
  }
  unsigned steps = max_witness_steps;
  return meets_witness(from, load, tests, steps);
}

// Whether each path from the start of FROM vouches for LOAD before it ends or goes round a loop.
bool Anticipation::meets_witness(basic_block from, gimple *load, Tests &tests, unsigned &steps) {
  if (steps == 0 || !scope_.contains(from))
    return false;
  steps--;
  // The guard will not yet have tested the checks that follow the load.
  auto passes = [&](gimple *statement) {
    if (Layout::position(statement) < Layout::position(load) && passing_.count(statement) != 0)
      return true;
    auto check = checks_.find(statement);
    if (check == checks_.end())
      return false;
    Tests own = passing_comparisons(*check->second);
    for (const Comparison &test : own)
      for (tree operand : {test.left, test.right})
        if (!scope_.is_steady(operand) || !is_harmless(operand))
          return false;
    merge(own, tests);
    return true;
  };
  for (gimple *statement : statements_in(from)) {
    if (vouches_for(statement, gimple_assign_rhs1(load)))
      return true;
    if (effects_of(statement).may_not_return && !passes(statement))
      return false;
  }
  gcond *branch = final_branch(from);
  edge untaken = branch && passes(branch) ? checks_.at(branch)->failure : nullptr;
  for (edge out : from->succs)
    if (out != untaken && (dominated_by_p(CDI_DOMINATORS, from, out->dest) ||
                           !meets_witness(out->dest, load, tests, steps)))
      return false;
  return EDGE_COUNT(from->succs) > 0;
}

bool Anticipation::add_path_to(gimple *statement, Tests &tests) {
  const std::optional<Tests> &path = path_to(statement);
  if (path)
    merge(*path, tests);
  return path.has_value();
}

// Each sanitizer's check on the way may need the path to a load of its own.
const std::optional<Tests> &Anticipation::path_to(gimple *statement) {
  if (auto known = statement_paths_.find(statement); known != statement_paths_.end())
    return known->second;
  std::optional<Tests> path = path_to(gimple_bb(statement));
  if (path && !add_statements(gimple_bb(statement), statement, &*path))
    path.reset();
  return statement_paths_[statement] = path;
}

const std::optional<Tests> &Anticipation::path_to(basic_block block) {
  if (auto known = paths_.find(block); known != paths_.end())
    return known->second;
  std::optional<Tests> path = Tests();
  if (block != scope_.blocks().front()) {
    // A loop that has ended on the way counts as a whole.
    basic_block from = get_immediate_dominator(CDI_DOMINATORS, block);
    while (!flow_bb_inside_loop_p(from->loop_father, block))
      from = loop_preheader_edge(from->loop_father)->src;
    path = path_to(from);
    if (path && (!add_step(from, block, *path) || path->size() > max_tests))
      path.reset();
  }
  return paths_[block] = path;
}

// Makes sure that control goes from the start of FROM to TO, which it dominates.
bool Anticipation::add_step(basic_block from, basic_block to, Tests &tests) {
  std::vector<basic_block> between;
  std::unordered_set<basic_block> on_the_way = {to};
  for (size_t next = 0; next <= between.size(); next++) {
    basic_block block = next == 0 ? to : between[next - 1];
    for (edge incoming : block->preds) {
      bool is_own_latch = block == to && dominated_by_p(CDI_DOMINATORS, incoming->src, to);
      if (incoming->src != from && !is_own_latch && scope_.contains(incoming->src) &&
          on_the_way.insert(incoming->src).second)
        between.push_back(incoming->src);
    }
  }
  auto strays = [&](edge out) { return on_the_way.count(out->dest) == 0 && !is_untaken(out); };

  if (!add_statements(from, nullptr, &tests))
    return false;
  for (edge out : from->succs)
    if (strays(out) && !(final_branch(from) && add_branch(other_successor(out), tests)))
      return false;
  for (basic_block block : between) {
    if (!add_statements(block, nullptr, nullptr))
      return false;
    for (edge out : block->succs)
      if (strays(out))
        return false;
  }
  return true;
}

// Makes sure that control goes from the start of BLOCK to END. TESTS is null if none may be added.
bool Anticipation::add_statements(basic_block block, gimple *end, Tests *tests) {
  for (auto it = gsi_start_bb(block); !gsi_end_p(it) && gsi_stmt(it) != end; gsi_next(&it)) {
    gimple *statement = gsi_stmt(it);
    if (passing_.count(statement) != 0 || !effects_of(statement).may_not_return)
      continue;
    auto check = checks_.find(statement);
    if (check == checks_.end() || check->second->is_branch() || !tests)
      return false;
    for (const Comparison &comparison : passing_comparisons(*check->second))
      if (tests->size() > max_tests || !add_test(comparison, block, *tests))
        return false;
  }
  return true;
}

// A test that a correct program often fails would send it down the fallback copy. Such a load is
// better left to the guard of an inner loop.
bool Anticipation::add_branch(edge taken, Tests &tests) {
  Comparison comparison = comparison_on(taken);
  Loop *nest = taken->src->loop_father;
  bool is_invariant = scope_.is_invariant(comparison.left) && scope_.is_invariant(comparison.right);
  bool ends_scope = loop_exit_edge_p(scope_.nest(), other_successor(taken));
  bool is_check = checks_.count(final_branch(taken->src)) != 0;
  if (!is_invariant && !ends_scope && !is_check &&
      !(loop_exit_edge_p(nest, other_successor(taken)) && is_likely_at_first(comparison)))
    return false;
  Tests parts = overflow_tests_in(comparison).value_or(Tests{comparison});
  return std::all_of(parts.begin(), parts.end(),
                     [&](const Comparison &part) { return add_test(part, taken->src, tests); });
}

bool Anticipation::add_test(const Comparison &comparison, basic_block where, Tests &tests) {
  if (!scope_.knows_first(comparison.left, where) || !scope_.knows_first(comparison.right, where))
    return false;
  auto needed = to_compute(comparison);
  if (!needed)
    return false;
  needed->push_back(comparison);
  merge(*needed, tests);
  return true;
}

// False for an inner loop whose length is data, or that starts empty, as a triangle's does.
bool Anticipation::is_likely_at_first(const Comparison &comparison) {
  if (!is_modelled(TREE_TYPE(comparison.left)))
    return false;
  Polynomial difference = values_.congruent(comparison.left);
  difference = difference - values_.congruent(comparison.right);
  for (AtomId id : difference.atoms()) {
    const Atom &atom = values_.atom(id);
    if (atom.counted)
      difference = difference.coefficient(id, 0);
    else if (!scope_.is_invariant(atom.expression) && !atom.unwrapped && atom.cases.empty())
      return false;
  }
  if (!difference.is_constant())
    return true;
  tree sign = build_int_cst(integer_type_node, sgn(difference.constant()));
  return integer_onep(
      fold_build2(comparison.true_code(), boolean_type_node, sign, integer_zero_node));
}

bool Anticipation::is_untaken(edge out) const {
  auto check = checks_.find(final_branch(out->src));
  return check != checks_.end() && check->second->failure == out &&
         passing_.count(check->first) != 0;
}

} // namespace sidecheck
