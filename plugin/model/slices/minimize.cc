// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slices/minimize.h"

#include "model/cfg/operands.h"
#include "model/slices/costs.h"
#include "model/slices/cycles.h"
#include "support/containers.h"

namespace sidecheck::behind {
namespace {

constexpr int deepest = 3;
constexpr size_t max_operands = 32;

void erase(std::vector<tree> &names, tree name) {
  names.erase(std::remove(names.begin(), names.end(), name), names.end());
}

// Floating point is left out: the two threads might contract it differently.
gimple *repeatable_definition(tree name) {
  gimple *definition = SSA_NAME_DEF_STMT(name);
  if (!is_gimple_assign(definition) || gimple_vuse(definition) ||
      effects_of(definition).may_fault || !mentions_in(definition).empty())
    return nullptr;
  auto is_exact = [](tree value) { return is_whole(TREE_TYPE(value)); };
  std::vector<tree> operands = operands_of(definition);
  return is_exact(name) && std::all_of(operands.begin(), operands.end(), is_exact) ? definition
                                                                                   : nullptr;
}

// Whether NAME can be computed from SENT. If so, adds the statements that it takes to STEPS.
bool derives_from(tree name, const std::vector<tree> &sent, int depth,
                  std::vector<gimple *> &steps) {
  gimple *definition = depth > 0 ? repeatable_definition(name) : nullptr;
  if (!definition)
    return false;
  size_t before = steps.size();
  for (tree operand : operands_of(definition))
    if (!has(sent, operand) && !derives_from(operand, sent, depth - 1, steps)) {
      steps.resize(before);
      return false;
    }
  steps.push_back(definition);
  return true;
}

void add_predecessors(tree name, int depth, std::vector<tree> &found) {
  if (gimple *definition = depth > 0 ? repeatable_definition(name) : nullptr)
    for (tree operand : operands_of(definition)) {
      if (!has(found, operand))
        found.push_back(operand);
      add_predecessors(operand, depth - 1, found);
    }
}

void send_common_predecessors(Predicate &predicate) {
  std::vector<tree> predecessors;
  for (tree operand : predicate.operands)
    add_predecessors(operand, deepest, predecessors);
  for (tree predecessor : predecessors) {
    if (predicate.slice.count(SSA_NAME_DEF_STMT(predecessor)) != 0)
      continue;
    std::vector<tree> sent = predicate.operands;
    std::vector<gimple *> steps;
    if (!has(sent, predecessor))
      sent.push_back(predecessor);
    for (tree operand : predicate.operands)
      if (derives_from(operand, sent, deepest, steps))
        erase(sent, operand);
    if (sent.size() < predicate.operands.size()) {
      predicate.operands = sent;
      predicate.recomputed.insert(predicate.recomputed.end(), steps.begin(), steps.end());
    }
  }
  std::vector<gimple *> &steps = predicate.recomputed;
  std::sort(steps.begin(), steps.end(),
            [](gimple *a, gimple *b) { return gimple_uid(a) < gimple_uid(b); });
  steps.erase(std::unique(steps.begin(), steps.end()), steps.end());
}

void send_combinations(Predicate &predicate, const StatementSet &retainable) {
  auto uses_in_slice = [&](tree name) {
    int count = 0;
    for (gimple *user : users_of(name))
      count += static_cast<int>(predicate.slice.count(user));
    return count;
  };
  for (gimple *statement : predicate.body) {
    if (predicate.slice.count(statement) == 0 || retainable.count(statement) == 0)
      continue;
    std::vector<tree> inputs = operands_of(statement);
    auto is_last_use = [&](tree input) {
      return has(predicate.operands, input) && uses_in_slice(input) == 1;
    };
    if (!std::all_of(inputs.begin(), inputs.end(), is_last_use) ||
        (static_cast<double>(inputs.size()) - 1) * costs::word <= cycles(statement))
      continue;
    for (tree input : inputs)
      erase(predicate.operands, input);
    predicate.operands.push_back(result_of(statement));
    predicate.slice.erase(statement);
  }
}

} // namespace

void minimize_operands(Predicate &predicate, const StatementSet &retainable) {
  if (predicate.operands.size() > max_operands)
    return;
  send_combinations(predicate, retainable);
  send_common_predecessors(predicate);
}

} // namespace sidecheck::behind
