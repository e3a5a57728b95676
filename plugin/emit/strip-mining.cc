// SPDX-License-Identifier: GPL-3.0-or-later
//   before: variables = their initial values; cursors = the streams' first addresses;
//   strip:  length = what is left of the cursors' pages; end = the bound, or sooner;
//   loop:   ... if (variable CODE end) goto loop;
//   ended:  if (variable CODE bound) { variables = ...; cursors += length; goto strip; }
//
// A loop that has no such test counts down from the length instead.
#include "emit/strip-mining.h"

#include "emit/blocks.h"
#include "emit/code.h"
#include "emit/guard.h"
#include "model/cfg/blocks.h"

namespace sidecheck {
namespace {

// Registers with the address of each stream's next datum, or with zero if that is not known.
std::vector<tree> start_cursors(const StripMiningPlan &plan, Code &code) {
  std::vector<tree> cursors;
  for (const StripMiningPlan::Stream &stream : plan.streams) {
    code.write(cursors.emplace_back(create_tmp_reg(uint64_type_node, "cursor")), u64(0));
    basic_block onward = code.new_label();
    GuardEmitter guard(plan.context, code.block());
    guard.require(stream.addressable, onward, profile_probability::very_likely());
    tree first = guard.word_of(stream.first);
    code.resume(guard.block());
    code.write(cursors.back(), first);
    code.jump(onward);
    code.resume(onward);
  }
  return cursors;
}

tree length_of_strip(const StripMiningPlan &plan, tree length, const std::vector<tree> &cursors,
                     Code &code) {
  for (size_t i = 0; i < cursors.size(); i++) {
    long step = plan.streams[i].step;
    tree offset = code.value(modular(BIT_AND_EXPR, code.read(cursors[i]), u64(page_bytes - 1)));
    // An iteration that straddles two pages is a strip by itself.
    tree furthest = u64(page_bytes - plan.streams[i].span);
    tree beyond = step > 0 ? modular(MINUS_EXPR, furthest, offset) : offset;
    tree fits =
        fold_convert(uint64_type_node, fold_build2(LE_EXPR, boolean_type_node, offset, furthest));
    tree more = modular(MULT_EXPR, modular(TRUNC_DIV_EXPR, beyond, u64(std::abs(step))), fits);
    length = code.value(modular(MIN_EXPR, length, modular(PLUS_EXPR, more, u64(1))));
  }
  return length;
}

// The bound of a strip of LENGTH iterations, in the first of which the variable is FIRST.
tree end_of_strip(const StripMiningPlan &plan, tree first, tree bound, tree length, Code &code) {
  tree type = TREE_TYPE(plan.variable), bits = unsigned_type_for(type);
  tree end = create_tmp_reg(TREE_TYPE(bound), "strip_end");
  basic_block chosen = code.new_label();
  code.write(end, bound);
  code.jump_if(invert_tree_comparison(plan.code, false), first, bound, chosen, 2);
  tree from = fold_convert(bits, first), to = fold_convert(bits, bound);
  tree left = plan.step > 0 ? fold_build2(MINUS_EXPR, bits, to, from)
                            : fold_build2(MINUS_EXPR, bits, from, to);
  tree span = code.value(modular(MULT_EXPR, length, u64(std::abs(plan.step))));
  code.jump_if(LE_EXPR, fold_convert(uint64_type_node, left), span, chosen, 50);
  // An inclusive bound is one step short of the exclusive one.
  if (plan.code == LE_EXPR || plan.code == GE_EXPR)
    span = modular(MINUS_EXPR, span, u64(std::abs(plan.step)));
  code.write(end, fold_build2(plan.step > 0 ? PLUS_EXPR : MINUS_EXPR, bits, from,
                              fold_convert(bits, span)));
  code.jump(chosen);
  code.resume(chosen);
  return code.read(end);
}

// Makes the loop's own test end a strip of LENGTH iterations, which CODE starts. Returns where
// control goes when another must follow.
Code shorten_test(const StripMiningPlan &plan, tree bound, tree length, Code &code) {
  GuardEmitter within(plan.context, code.block());
  tree first = within.first_value(plan.variable);
  code.resume(within.block());
  tree end = end_of_strip(plan, first, bound, length, code);
  gcond *test = final_branch(plan.stays->src);
  (gimple_cond_lhs(test) == plan.variable ? gimple_cond_set_rhs : gimple_cond_set_lhs)(test, end);
  update_stmt(test);
  basic_block afterwards;
  Code ended = Code::on_edge(other_successor(plan.stays), afterwards);
  ended.jump_if(invert_tree_comparison(plan.code, false), plan.variable, bound, afterwards, 90);
  return ended;
}

// The same for a loop that has no test to shorten.
Code add_test(Loop *nest, tree length, Code &code) {
  tree left = create_tmp_reg(uint64_type_node, "trips_left");
  code.write(left, length);
  basic_block again;
  Code ended = Code::on_edge(loop_latch_edge(nest), again);
  ended.write(left, modular(MINUS_EXPR, ended.read(left), u64(1)));
  ended.jump_if(NE_EXPR, ended.read(left), u64(0), again, 99);
  return ended;
}

} // namespace

void emit_strip_mining(const StripMiningPlan &plan) {
  Loop *nest = plan.context.nest;
  // The latch may be the whole body, and then the iteration that ends a strip has yet to run.
  bool tests_first = plan.stays && (plan.stays->dest != nest->latch || !does_nothing(nest->latch));
  auto [start, onward] = open_edge(loop_preheader_edge(nest));
  profile_count entries = onward->count;
  edge entry = single_succ_edge(onward);
  GuardEmitter before(plan.context, start);
  tree bound = plan.stays ? before.first_value(plan.bound) : NULL_TREE;
  Code code(before.block());
  std::vector<tree> cursors = start_cursors(plan, code);
  bool grows = plan.first_length < plan.length;
  tree longest = grows ? create_tmp_reg(uint64_type_node, "strip_length") : u64(plan.length);
  if (grows)
    code.write(longest, u64(plan.first_length));

  std::vector<std::pair<gphi *, tree>> variables;
  for (auto it = gsi_start_phis(nest->header); !gsi_end_p(it); gsi_next(&it))
    if (tree result = gimple_phi_result(it.phi()); !virtual_operand_p(result)) {
      variables.emplace_back(it.phi(), create_tmp_reg(TREE_TYPE(result)));
      code.write(variables.back().second, PHI_ARG_DEF_FROM_EDGE(it.phi(), entry));
    }
  basic_block strip = code.new_label();
  code.jump(strip);
  code.resume(strip);
  for (auto [phi, variable] : variables)
    SET_USE(PHI_ARG_DEF_PTR_FROM_EDGE(phi, entry), code.read(variable));
  tree length = length_of_strip(plan, grows ? code.read(longest) : longest, cursors, code);
  Code ended = plan.stays ? shorten_test(plan, bound, length, code) : add_test(nest, length, code);
  code.jump(onward);
  onward->count = entries;

  if (grows)
    ended.write(longest, modular(MIN_EXPR, modular(MULT_EXPR, length, u64(2)), u64(plan.length)));
  for (auto [phi, variable] : variables)
    ended.write(variable, tests_first ? gimple_phi_result(phi)
                                      : PHI_ARG_DEF_FROM_EDGE(phi, loop_latch_edge(nest)));
  for (size_t i = 0; i < cursors.size(); i++)
    ended.write(cursors[i], modular(PLUS_EXPR, ended.read(cursors[i]),
                                    modular(MULT_EXPR, length, u64(plan.streams[i].step))));
  ended.jump(strip);
  loops_state_set(LOOPS_NEED_FIXUP);
}

} // namespace sidecheck
