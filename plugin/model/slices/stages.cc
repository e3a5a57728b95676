// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slices/stages.h"

#include "model/cfg/blocks.h"
#include "model/slices/costs.h"
#include "model/slices/cycles.h"
#include "model/slices/must-fail.h"
#include "model/values/induction.h"
#include "support/containers.h"

namespace sidecheck::behind {
namespace {

bool find_steps(const Predicate &predicate, LoopBounds &bounds, Stage &stage) {
  for (gimple *statement : predicate.body) {
    if (predicate.slice.count(statement) == 0 ||
        !flow_bb_inside_loop_p(stage.loop, gimple_bb(statement)))
      continue;
    if (!writes_of(statement).empty())
      return false;
    auto *phi = dyn_cast<gphi *>(statement);
    if (!phi || gimple_bb(phi) != stage.loop->header)
      continue;
    auto step = is_modelled(TREE_TYPE(gimple_phi_result(phi))) ? increment_of(phi, bounds.values())
                                                               : std::nullopt;
    if (!step || !step->is_fixed() || !step->fixed.is_constant())
      return false;
    stage.steps.emplace_back(phi, bounds.word_of(step->fixed));
  }
  return true;
}

std::optional<Stage> as_stage(const FunctionInfo &info, const Predicate &predicate,
                              class loop *loop) {
  Stage stage;
  stage.loop = loop;
  LoopBounds bounds = info.bounds_of(loop, predicate.available());
  std::optional<LoopBounds::LatchRuns> runs = bounds.latch_runs(loop);
  if (!runs || !runs->is_exact || !find_steps(predicate, bounds, stage))
    return std::nullopt;
  stage.trips = runs->count;
  edge counted = runs->exit;
  for (edge exit : get_loop_exit_edges(loop))
    if (exit != counted && !(exit->flags & EDGE_EH) && !must_fail(info, predicate, exit))
      return std::nullopt;
  stage.test = final_branch(counted->src);
  stage.leaves_if = (counted->flags & EDGE_TRUE_VALUE) != 0;
  stage.entry = loop_preheader_edge(loop);
  stage.latch = loop_latch_edge(loop);
  return stage;
}

// Whether all that matters of RESULT is whether it is zero.
bool is_truth_value(tree result) {
  if (!INTEGRAL_TYPE_P(TREE_TYPE(result)))
    return false;
  if (TYPE_PRECISION(TREE_TYPE(result)) == 1)
    return true;
  use_operand_p use;
  gimple *user;
  if (!single_imm_use(result, &use, &user))
    return false;
  auto *branch = dyn_cast<gcond *>(user);
  if (!branch && !is_gimple_assign(user))
    return false;
  tree_code code = branch ? gimple_cond_code(branch) : gimple_assign_rhs_code(user);
  return (code == EQ_EXPR || code == NE_EXPR) &&
         integer_zerop(branch ? gimple_cond_rhs(branch) : gimple_assign_rhs2(user));
}

std::optional<Stage> as_stage(const FunctionInfo &info, const Predicate &predicate, gcall *call) {
  tree result = result_of(call);
  if (!result || !is_truth_value(result) || cycles(call) < 2 * costs::join ||
      !writes_of(call).empty())
    return std::nullopt;
  // A call in the sunk statements will move, and cannot be followed from where it is now.
  bool is_sunk = has(predicate.sunk, call);
  if (is_sunk && gimple_bb(call) != predicate.region.head)
    return std::nullopt;
  for (int failing : {0, 1})
    if (must_fail(info, predicate, call, build_int_cst(TREE_TYPE(result), failing))) {
      Stage stage;
      stage.call = call;
      stage.passing = build_int_cst(TREE_TYPE(result), 1 - failing);
      return stage;
    }
  return std::nullopt;
}

} // namespace

std::vector<Stage> stages_of(const FunctionInfo &info, const Predicate &predicate) {
  constexpr size_t max_stages = 32;
  const Region &region = predicate.region;
  // A part that skips the stages before it could store out of bounds.
  if (predicate.scatters())
    return {};
  std::vector<Stage> stages;
  std::unordered_set<class loop *> tried;
  for (gimple *statement : predicate.body) {
    if (predicate.slice.count(statement) == 0 || stages.size() == max_stages)
      continue;
    std::optional<Stage> stage;
    if (class loop *loop = region.outermost_loop(gimple_bb(statement))) {
      if (tried.insert(loop).second)
        stage = as_stage(info, predicate, loop);
    } else if (auto *call = dyn_cast<gcall *>(statement)) {
      stage = as_stage(info, predicate, call);
    }
    if (stage)
      stages.push_back(std::move(*stage));
  }
  return stages;
}

} // namespace sidecheck::behind
