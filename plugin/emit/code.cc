// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/code.h"

#include "emit/blocks.h"

namespace sidecheck {

Code Code::in_place_of(edge link, basic_block &afterwards) {
  basic_block start = link->src;
  afterwards = link->dest;
  afterwards->count = profile_count::zero();
  remove_edge(link);
  return Code(start);
}

Code Code::on_edge(edge link, basic_block &afterwards) {
  return in_place_of(split_block_after_labels(split_edge(link)), afterwards);
}

Code Code::before(gimple *statement, basic_block &afterwards) {
  return in_place_of(split_before(statement), afterwards);
}

Code Code::at_start(basic_block block, basic_block &afterwards) {
  return in_place_of(split_block_after_labels(block), afterwards);
}

basic_block Code::new_label() const {
  return new_block_after(block_, profile_count::zero());
}

void Code::add(gimple *statement) {
  // An operand may be uninitialised where the check would not have used it.
  suppress_warning(statement);
  append(block_, statement);
}

tree Code::value(tree expression) {
  gimple_seq statements = nullptr;
  tree result = force_gimple_operand(unshare_expr(expression), &statements, true, NULL_TREE);
  gimple_stmt_iterator end = gsi_last_bb(block_);
  gsi_insert_seq_after(&end, statements, GSI_CONTINUE_LINKING);
  return result;
}

tree Code::read(tree place) {
  tree name = make_ssa_name(TYPE_MAIN_VARIANT(TREE_TYPE(place)));
  add(gimple_build_assign(name, unshare_expr(place)));
  return name;
}

void Code::write(tree place, tree expression) {
  tree source = is_gimple_reg_type(TREE_TYPE(place))
                    ? value(fold_convert(TYPE_MAIN_VARIANT(TREE_TYPE(place)), expression))
                    : unshare_expr(expression);
  add(gimple_build_assign(unshare_expr(place), source));
}

tree Code::call(tree function_decl, const std::vector<tree> &arguments) {
  auto_vec<tree> values;
  for (tree argument : arguments)
    values.safe_push(value(argument));
  gcall *statement = gimple_build_call_vec(function_decl, values);
  tree type = TREE_TYPE(TREE_TYPE(function_decl));
  tree result = VOID_TYPE_P(type) ? NULL_TREE : make_ssa_name(type);
  gimple_call_set_lhs(statement, result);
  gimple_call_set_nothrow(statement, true);
  add(statement);
  return result;
}

void Code::barrier() {
  vec<tree, va_gc> *clobbers = nullptr;
  vec_safe_push(clobbers, build_tree_list(NULL_TREE, build_string(sizeof "memory", "memory")));
  gasm *statement = gimple_build_asm_vec("", nullptr, nullptr, clobbers, nullptr);
  gimple_asm_set_volatile(statement, true);
  add(statement);
}

void Code::jump(basic_block target) {
  target->count += fall_into(block_, target)->count();
}

void Code::jump_if(tree_code code, tree left, tree right, basic_block target, int percent) {
  tree first = value(left), second = value(fold_convert(TREE_TYPE(left), right));
  jump_if(gimple_build_cond(code, first, second, NULL_TREE, NULL_TREE), true, target,
          profile_probability::guessed_always().apply_scale(percent, 100));
}

void Code::jump_if(gcond *branch, bool outcome, basic_block target,
                   profile_probability probability) {
  add(branch);
  basic_block next = new_label();
  edge taken = make_edge(block_, target, outcome ? EDGE_TRUE_VALUE : EDGE_FALSE_VALUE);
  edge onward = make_edge(block_, next, outcome ? EDGE_FALSE_VALUE : EDGE_TRUE_VALUE);
  taken->probability = probability;
  onward->probability = probability.invert();
  target->count += taken->count();
  next->count = onward->count();
  block_ = next;
}

} // namespace sidecheck
