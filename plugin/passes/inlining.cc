// SPDX-License-Identifier: GPL-3.0-or-later
// Makes the inliners treat a checked accessor like an unchecked one. They go by size, and the
// checks of an accessor are often ten times its work. Left as a call, it hides its checks from the
// loop.
//
// 1. Bulky failure paths move to cold functions, so that inlining does not copy them.
// 2. A function that the early inliner would take without its checks is exempt from size limits.
// 3. The summaries that the IPA inliner reads leave out checking code.
// 4. Functions that only lead to a handler are labelled as handlers, while bodies are at hand.
#include "passes/prepare.h"

#include "emit/failure-path.h"
#include "model/cfg/blocks.h"
#include "model/memory/shadow.h"
#include "options/options.h"

namespace sidecheck {
namespace {

// All sizes are in the inliner's units, about one for each instruction.
constexpr int least_saving_by_outlining = 8;
constexpr int largest_exempt_size = 64;
constexpr int greatest_discount_factor = 4;
// Each outlining copies the function's scopes and locals, so their number must be bounded.
constexpr size_t max_outlined_paths = 64;

bool calls_any(function *fun, std::initializer_list<built_in_function> builtins) {
  basic_block block;
  FOR_EACH_BB_FN (block, fun)
    for (gimple *statement : statements_in(block))
      for (built_in_function builtin : builtins)
        if (gimple_call_builtin_p(statement, builtin))
          return true;
  return false;
}

// The checks of FUN, if it is one whose inlining we may influence.
std::vector<Check> checks_of_candidate(function *fun) {
  tree decl = fun->decl;
  if (!opt_for_fn(decl, optimize) || opt_for_fn(decl, optimize_debug) ||
      opt_for_fn(decl, optimize_size) || opt_for_fn(decl, flag_no_inline) ||
      DECL_UNINLINABLE(decl) || MAIN_NAME_P(DECL_NAME(decl)))
    return {};
  Options options = options_for(decl);
  // What these built-ins return depends on the function in which they end up.
  if (options.mode == Mode::off || gets_shadow_tests() ||
      calls_any(fun, {BUILT_IN_RETURN_ADDRESS, BUILT_IN_FRAME_ADDRESS, BUILT_IN_DWARF_CFA}))
    return {};
  return find_checks(fun, options);
}

// The IPA inliner doubles its limit where it expects a gain.
bool might_be_inlined(tree decl, int unchecked_size) {
  return unchecked_size <= 2 * opt_for_fn(decl, param_max_inline_insns_single);
}

int size_of_call(size_t arguments) {
  return 1 + static_cast<int>(arguments);
}

// Step 1. Returns the size saved.
int outline_bulky_paths(function *fun, const std::vector<Check> &checks) {
  // A path behind __builtin_constant_p may call a function that exists nowhere.
  if (!can_outline_from(fun) ||
      calls_any(fun, {BUILT_IN_CONSTANT_P, BUILT_IN_VA_ARG_PACK, BUILT_IN_VA_ARG_PACK_LEN}))
    return 0;
  calculate_dominance_info(CDI_DOMINATORS);
  std::vector<FailurePath> paths = find_movable_failure_paths(fun, checks);
  free_dominance_info(CDI_DOMINATORS);
  paths.resize(std::min(paths.size(), max_outlined_paths));

  int saved = 0;
  for (const FailurePath &path : paths) {
    int saving = path.size - size_of_call(path.inputs.size());
    if (saving < least_saving_by_outlining)
      continue;
    if (dump_file)
      fprintf(dump_file, "outlined the failure path from block %d: size %d, %zu inputs\n",
              path.blocks[0]->index, path.size, path.inputs.size());
    outline_failure_path(path);
    saved += saving;
  }
  return saved;
}

// Step 2. The early inliner charges for every call in the callee, so no discount would do.
void exempt_if_tiny(tree decl, CheckingCode::Size size) {
  // It expects the return, and some use of each parameter, to vanish with the call.
  int growth = size.unchecked - size_of_call(list_length(DECL_ARGUMENTS(decl)));
  if (growth > opt_for_fn(decl, param_early_inlining_insns) || size.checked > largest_exempt_size ||
      !(DECL_DECLARED_INLINE_P(decl) || opt_for_fn(decl, flag_inline_small_functions)))
    return;
  DECL_DISREGARD_INLINE_LIMITS(decl) = true;
  if (dump_file)
    fprintf(dump_file, "exempt from inlining limits: size %d, %d without checks\n", size.checked,
            size.unchecked);
}

// Whether FUN calls nothing but on failure, so that exempting it cannot start a recursion.
bool is_leaf(function *fun, const CheckingCode &checking) {
  for (gimple *statement : statements_in(fun))
    if (auto *call = dyn_cast<gcall *>(statement);
        call && !gimple_inexpensive_call_p(call) && !checking.contains(call))
      return false;
  return true;
}

// Steps 1 and 2.
unsigned outline_and_exempt(function *fun) {
  std::vector<Check> checks = checks_of_candidate(fun);
  if (checks.empty() || DECL_DISREGARD_INLINE_LIMITS(fun->decl))
    return 0;
  CheckingCode checking(fun, checks);
  CheckingCode::Size size = checking.size_of(fun);
  if (!might_be_inlined(fun->decl, size.unchecked))
    return 0;
  bool leaf = is_leaf(fun, checking);
  int saved = outline_bulky_paths(fun, checks);
  size.checked -= saved;
  if (leaf)
    exempt_if_tiny(fun->decl, size);
  if (saved == 0)
    return 0;
  mark_virtual_operands_for_renaming(fun);
  loops_state_set(fun, LOOPS_NEED_FIXUP);
  return TODO_cleanup_cfg | TODO_update_ssa_only_virtuals | TODO_remove_unused_locals;
}

// Step 3. A summary holds the size of each call, and of all other code grouped by the condition
// under which it runs. Checks are not told apart within those groups, so all shrink alike.
void discount_checks(cgraph_node *node) {
  function *fun = node->get_fun();
  ipa_fn_summary *summary = ipa_fn_summaries->get(node);
  std::vector<Check> checks = checks_of_candidate(fun);
  if (!summary || !summary->inlinable || checks.empty())
    return;
  CheckingCode checking(fun, checks);
  CheckingCode::Size size = checking.size_of(fun);
  if (!might_be_inlined(node->decl, size.unchecked))
    return;

  int excess = size.checked - std::max(size.unchecked, size.checked / greatest_discount_factor);
  int other_code = size.checked;
  for (cgraph_edge *call = node->callees; call; call = call->next_callee) {
    int &call_size = ipa_call_summaries->get(call)->call_stmt_size;
    other_code -= call_size;
    if (gimple_call_noreturn_p(call->call_stmt) && checking.contains(call->call_stmt)) {
      int discount = std::max(0, std::min(excess, call_size - 1));
      call_size -= discount;
      excess -= discount;
    }
  }
  if (other_code > 0)
    for (size_time_entry &group : summary->size_time_table)
      group.size -= group.size * std::min(excess, other_code) / other_code;
  ipa_update_overall_fn_summary(node);
  ipa_size_summaries->get(node)->self_size = ipa_size_summaries->get(node)->size;
}

// Step 4.
void label_if_handler(cgraph_node *node) {
  if (!TREE_THIS_VOLATILE(node->decl) || node->get_availability() <= AVAIL_INTERPOSABLE)
    return;
  if (tree label = handler_label_for(node->get_fun(), options_for(node->decl)))
    DECL_ATTRIBUTES(node->decl) = chainon(label, DECL_ATTRIBUTES(node->decl));
}

} // namespace

unsigned prepare_accessor(function *fun) {
  return is_profile_involved() ? 0 : outline_and_exempt(fun);
}

unsigned prepare_profiled_accessor(function *fun) {
  unsigned todo = is_profile_involved() ? outline_and_exempt(fun) : 0;
  return todo != 0 ? todo | TODO_rebuild_cgraph_edges : 0;
}

void revise_inlining_summaries() {
  std::vector<cgraph_node *> callers_first(symtab->cgraph_count);
  callers_first.resize(ipa_reverse_postorder(callers_first.data()));
  for (auto it = callers_first.rbegin(); it != callers_first.rend(); ++it) {
    cgraph_node *node = *it;
    if (!node->has_gimple_body_p() || node->inlined_to)
      continue;
    push_cfun(node->get_fun());
    label_if_handler(node);
    discount_checks(node);
    pop_cfun();
  }
}

} // namespace sidecheck
