// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/checks/failure-path.h"

#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

using BlockSet = std::unordered_set<basic_block>;

int size_of_statement(gimple *statement) {
  return gimple_clobber_p(statement) ? 0 : estimate_num_insns(statement, &eni_size_weights);
}

// Whether CALL would mean something else in another function.
bool is_tied_to_frame(const gcall *call) {
  if (gimple_call_internal_p(call))
    return gimple_call_internal_p(call, IFN_TSAN_FUNC_EXIT);
  tree callee = gimple_call_fndecl(call);
  if (!callee)
    return false;
  // Inlining may yet show the object, which _FORTIFY_SOURCE's checks need.
  if (gimple_call_builtin_p(call, BUILT_IN_OBJECT_SIZE) ||
      gimple_call_builtin_p(call, BUILT_IN_DYNAMIC_OBJECT_SIZE))
    return true;
  // Such a call is there to be deleted, which it may no longer be once it has moved.
  if (lookup_attribute("error", DECL_ATTRIBUTES(callee)) ||
      lookup_attribute("warning", DECL_ATTRIBUTES(callee)))
    return true;
  cgraph_node *node = cgraph_node::get(callee);
  return node && node->comdat_local_p();
}

// The exception region whose exception STATEMENT goes on handling, if any.
eh_region region_handled_by(gimple *statement) {
  if (auto *resume = dyn_cast<gresx *>(statement))
    return get_eh_region_from_number(gimple_resx_region(resume));
  if (auto *dispatch = dyn_cast<geh_dispatch *>(statement))
    return get_eh_region_from_number(gimple_eh_dispatch_region(dispatch));
  if (gimple_call_builtin_p(statement, BUILT_IN_EH_POINTER) ||
      gimple_call_builtin_p(statement, BUILT_IN_EH_FILTER))
    return get_eh_region_from_number(tree_to_shwi(gimple_call_arg(statement, 0)));
  return nullptr;
}

bool lands_only_in(eh_region region, const BlockSet &blocks) {
  bool lands = false;
  for (eh_landing_pad pad = region->landing_pads; pad; pad = pad->next_lp) {
    if (!pad->post_landing_pad)
      continue;
    if (blocks.count(label_to_block(cfun, pad->post_landing_pad)) == 0)
      return false;
    lands = true;
  }
  return lands;
}

bool is_scalar_argument(tree name) {
  tree type = TREE_TYPE(name);
  return is_plain_scalar(type) && !variably_modified_type_p(type, NULL_TREE);
}

// The blocks that ENTRY dominates, if no edge leaves them and they hold no loop: that may be hot.
std::optional<std::vector<basic_block>> closed_region_from(basic_block entry) {
  std::vector<basic_block> blocks{entry};
  BlockSet seen{entry};
  for (size_t next = 0; next < blocks.size(); ++next)
    for (edge successor : blocks[next]->succs) {
      basic_block target = successor->dest;
      if (target == EXIT_BLOCK_PTR_FOR_FN(cfun) ||
          dominated_by_p(CDI_DOMINATORS, blocks[next], target) ||
          !dominated_by_p(CDI_DOMINATORS, target, entry))
        return std::nullopt;
      if (seen.insert(target).second)
        blocks.push_back(target);
    }
  return blocks;
}

// Leading loads and arithmetic stay, so that the path receives `size` in place of `this`, and the
// caller's object need not live in memory.
gimple *first_effect_in(basic_block block) {
  for (auto it = gsi_start_nondebug_after_labels_bb(block); !gsi_end_p(it); gsi_next_nondebug(&it))
    if (gimple *statement = gsi_stmt(it);
        !is_gimple_assign(statement) || gimple_vdef(statement) || stmt_ends_bb_p(statement))
      return statement;
  return nullptr;
}

std::optional<FailurePath> as_movable(basic_block entry, std::map<tree, int> mentions_elsewhere) {
  auto blocks = closed_region_from(entry);
  gimple *start = blocks ? first_effect_in(entry) : nullptr;
  if (!start)
    return std::nullopt;

  std::vector<gimple *> statements;
  for (basic_block block : *blocks)
    for_each_statement(block, [&](gimple *statement) {
      if (statement == start || !statements.empty())
        statements.push_back(statement);
    });
  const BlockSet inside(blocks->begin(), blocks->end());
  std::unordered_set<gimple *> definitions(statements.begin(), statements.end());

  FailurePath path{*blocks, start, {}, 0};
  std::vector<tree> variables;
  for (gimple *statement : statements) {
    if (auto *call = dyn_cast<gcall *>(statement); call && is_tied_to_frame(call))
      return std::nullopt;
    if (eh_region region = region_handled_by(statement); region && !lands_only_in(region, inside))
      return std::nullopt;
    for (tree variable : frame_variables_of(statement)) {
      variables.push_back(variable);
      --mentions_elsewhere[variable];
    }
    for (tree name : operands_of(statement))
      if (definitions.count(SSA_NAME_DEF_STMT(name)) == 0 && !has(path.inputs, name))
        path.inputs.push_back(name);
    path.size += size_of_statement(statement);
  }
  auto is_private = [&](tree variable) {
    return VAR_P(variable) && mentions_elsewhere[variable] == 0;
  };
  if (!std::all_of(variables.begin(), variables.end(), is_private) ||
      !std::all_of(path.inputs.begin(), path.inputs.end(), is_scalar_argument))
    return std::nullopt;
  return path;
}

// The blocks between a branch and the nearest one in which all its passing paths meet again.
struct Diamond {
  gimple *branch;
  std::vector<basic_block> arms;
  basic_block join;
};

// RANKS are the positions of blocks in reverse postorder.
std::optional<Diamond> diamond_after(gimple *branch, const std::unordered_set<edge> &failures,
                                     const std::vector<int> &ranks) {
  constexpr size_t max_arms = 8;
  Diamond diamond{branch, {}, nullptr};
  std::map<int, basic_block> frontier;
  for (basic_block block = gimple_bb(branch); diamond.arms.size() <= max_arms;) {
    for (edge out : block->succs)
      if (failures.count(out) == 0) {
        if (ranks[out->dest->index] <= ranks[block->index])
          return std::nullopt;
        frontier[ranks[out->dest->index]] = out->dest;
      }
    if (frontier.empty())
      break;
    block = frontier.extract(frontier.begin()).mapped();
    if (frontier.empty()) {
      diamond.join = block;
      return diamond;
    }
    diamond.arms.push_back(block);
  }
  return std::nullopt;
}

} // namespace

std::vector<tree> frame_variables_of(gimple *statement) {
  std::vector<tree> variables;
  if (gimple_clobber_p(statement))
    return variables;
  auto note = [](gimple *, tree reference, tree, void *data) {
    tree base = get_base_address(reference);
    if (base && DECL_P(base) && auto_var_in_fn_p(base, current_function_decl))
      static_cast<std::vector<tree> *>(data)->push_back(base);
    return false;
  };
  walk_stmt_load_store_addr_ops(statement, &variables, note, note, note);
  return variables;
}

std::vector<basic_block> passing_blocks(function *fun, const std::unordered_set<edge> &failures) {
  std::vector<basic_block> blocks{ENTRY_BLOCK_PTR_FOR_FN(fun)};
  BlockSet seen{EXIT_BLOCK_PTR_FOR_FN(fun)};
  for (size_t next = 0; next < blocks.size(); ++next)
    for (edge successor : blocks[next]->succs)
      if (failures.count(successor) == 0 && seen.insert(successor->dest).second)
        blocks.push_back(successor->dest);
  blocks.erase(blocks.begin());
  return blocks;
}

std::vector<FailurePath> find_movable_failure_paths(function *fun,
                                                    const std::vector<Check> &checks) {
  std::map<tree, int> mentions;
  basic_block block;
  FOR_EACH_BB_FN (block, fun)
    for_each_statement(block, [&](gimple *statement) {
      for (tree variable : frame_variables_of(statement))
        ++mentions[variable];
    });

  std::vector<FailurePath> paths;
  BlockSet entries;
  for (const Check &check : checks)
    if (check.is_branch() && check.outcome != Outcome::returns &&
        entries.insert(check.failure->dest).second)
      if (auto path = as_movable(check.failure->dest, mentions))
        paths.push_back(std::move(*path));

  // The cleanups of a failure path may hold checks of their own, which move with it.
  BlockSet nested;
  for (const FailurePath &path : paths)
    nested.insert(path.blocks.begin() + 1, path.blocks.end());
  auto is_nested = [&](const FailurePath &path) { return nested.count(path.blocks[0]) != 0; };
  erase_if(paths, is_nested);
  return paths;
}

CheckingCode::CheckingCode(function *fun, const std::vector<Check> &checks) {
  std::unordered_set<gimple *> check_statements;
  for (const Check &check : checks)
    if (!check.is_part_of_work())
      check_statements.insert(check.statement);

  // As in dead-code elimination: work is what has an effect, and whatever that needs.
  std::vector<gimple *> pending;
  auto mark = [&](gimple *statement) {
    if (work_.insert(statement).second)
      pending.push_back(statement);
  };
  std::unordered_set<edge> failures;
  for (const Check &check : checks)
    failures.insert(check.failure);
  std::vector<int> ranks(last_basic_block_for_fn(fun));
  int rank = 0;
  for (basic_block block : reverse_postorder_of(fun))
    ranks[block->index] = ++rank;

  // A branch such as the first of `assert(a || b)` is work only if it decides about some.
  std::vector<Diamond> undecided;
  for (basic_block block : passing_blocks(fun, failures))
    for_each_statement(block, [&](gimple *statement) {
      if (is_a<gphi *>(statement) || check_statements.count(statement) != 0)
        return;
      if (auto diamond =
              is_a<gcond *>(statement) ? diamond_after(statement, failures, ranks) : std::nullopt)
        undecided.push_back(std::move(*diamond));
      else if (is_ctrl_stmt(statement) || gimple_vdef(statement) ||
               gimple_has_side_effects(statement))
        mark(statement);
    });
  auto decides_about_work = [&](const Diamond &diamond) {
    bool found = false;
    for (basic_block block : diamond.arms)
      for_each_statement(block, [&](gimple *statement) { found |= !contains(statement); });
    for (auto it = gsi_start_phis(diamond.join); !gsi_end_p(it); gsi_next(&it))
      found |= !contains(it.phi());
    if (found)
      mark(diamond.branch);
    return found;
  };
  while (!pending.empty()) {
    gimple *statement = pending.back();
    pending.pop_back();
    for (tree name : operands_of(statement))
      if (!SSA_NAME_IS_DEFAULT_DEF(name))
        mark(SSA_NAME_DEF_STMT(name));
    if (pending.empty())
      erase_if(undecided, decides_about_work);
  }
}

CheckingCode::Size CheckingCode::size_of(basic_block block) const {
  Size size;
  for_each_statement(block, [&](gimple *statement) {
    int own = size_of_statement(statement);
    size += {own, contains(statement) ? 0 : own};
  });
  return size;
}

CheckingCode::Size CheckingCode::size_of(function *fun) const {
  Size size;
  basic_block block;
  FOR_EACH_BB_FN (block, fun)
    size += size_of(block);
  return size;
}

} // namespace sidecheck
