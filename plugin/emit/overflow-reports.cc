// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/overflow-reports.h"

#include "emit/retention.h"
#include "model/cfg/blocks.h"
#include "model/checks/kinds.h"
#include "model/values/arithmetic.h"

namespace sidecheck {
namespace {

// Hashes how VALUE is computed, so that two loads of one place count as equal.
void add_shape_of(tree value, inchash::hash &shape, unsigned depth = 0) {
  constexpr unsigned max_depth = 5;
  gimple *definition = defining_block(value) ? SSA_NAME_DEF_STMT(value) : nullptr;
  if (!definition || !is_gimple_assign(definition) || depth == max_depth) {
    inchash::add_expr(value, shape);
    return;
  }
  shape.add_int(gimple_assign_rhs_code(definition));
  tree source = gimple_assign_rhs1(definition);
  if (TREE_CODE(source) == MEM_REF) // Its pointer may be loaded anew too.
    for (int i : {0, 1})
      add_shape_of(TREE_OPERAND(source, i), shape, depth + 1);
  else
    for (unsigned i = 1; i < gimple_num_ops(definition); i++)
      add_shape_of(gimple_op(definition, i), shape, depth + 1);
}

} // namespace

void keep_reports_apart(function *fun) {
  if (!sanitizer_recovers(SANITIZE_SI_OVERFLOW))
    return;
  std::unordered_map<hashval_t, gimple *> first_alike;
  std::vector<std::pair<gimple *, unsigned>> twins; // With an operand in which each differs.
  for (basic_block block : reverse_postorder_of(fun))
    for_each_statement(block, [&](gimple *statement) {
      if (!is_gimple_call(statement) || !rule_for(statement) || !checked_arithmetic(statement))
        return;
      inchash::hash shape(gimple_call_internal_fn(statement));
      for (unsigned i : {0, 1})
        add_shape_of(gimple_call_arg(statement, i), shape);
      gimple *first = first_alike.try_emplace(shape.end(), statement).first->second;
      if (LOCATION_LOCUS(gimple_location(first)) == LOCATION_LOCUS(gimple_location(statement)))
        return;
      for (unsigned i : {0, 1})
        if (tree operand = gimple_call_arg(statement, i);
            TREE_CODE(operand) == SSA_NAME && operand != gimple_call_arg(first, i))
          twins.emplace_back(statement, i);
    });
  for (auto [statement, i] : twins) {
    gimple_call_set_arg(statement, i, conceal(gimple_call_arg(statement, i), statement));
    update_stmt(statement);
  }
}

void keep_order_of_operands(function *fun) {
  std::map<unsigned, std::vector<unsigned>> must_precede;
  for (basic_block block : reverse_postorder_of(fun))
    for_each_statement(block, [&](gimple *statement) {
      auto operation = is_gimple_call(statement) ? checked_arithmetic(statement) : std::nullopt;
      if (operation && operation->code != MINUS_EXPR && TREE_CODE(operation->first) == SSA_NAME &&
          TREE_CODE(operation->second) == SSA_NAME) {
        must_precede[SSA_NAME_VERSION(operation->first)];
        must_precede[SSA_NAME_VERSION(operation->second)].push_back(
            SSA_NAME_VERSION(operation->first));
      }
    });
  // The names trade numbers among themselves, in a topological order.
  std::vector<tree> ordered;
  std::set<unsigned> seen;
  std::function<void(unsigned)> visit = [&](unsigned version) {
    if (!seen.insert(version).second)
      return;
    std::for_each(must_precede.at(version).begin(), must_precede.at(version).end(), visit);
    ordered.push_back(ssa_name(version));
  };
  for (const auto &[version, earlier] : must_precede)
    visit(version);
  auto name = ordered.begin();
  for (const auto &[version, earlier] : must_precede) {
    SSA_NAME_VERSION(*name) = version;
    (*SSANAMES(fun))[version] = *name++;
  }
}

} // namespace sidecheck
