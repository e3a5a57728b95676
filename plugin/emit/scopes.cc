// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/scopes.h"

#include "emit/removal.h"
#include "emit/retention.h"
#include "model/cfg/blocks.h"
#include "model/memory/shadow.h"

#include "asan.h"
#include "tree-ssa-loop-ivopts.h"

namespace sidecheck {
namespace {

// The local variable within which BYTES at REFERENCE plainly lie, if they do.
tree local_around(tree reference, HOST_WIDE_INT bytes) {
  poly_int64 offset;
  tree base = get_addr_base_and_unit_offset(reference, &offset);
  return base && DECL_P(base) && auto_var_in_fn_p(base, current_function_decl) &&
                 tree_fits_shwi_p(DECL_SIZE_UNIT(base)) &&
                 known_subrange_p(offset, bytes, 0, tree_to_shwi(DECL_SIZE_UNIT(base)))
             ? base
             : NULL_TREE;
}

// Adds the test that the `asan` pass would add for one side of an aggregate COPY, were it still
// whole.
void test_whole(tree reference, bool is_store, gimple *copy) {
  HOST_WIDE_INT bytes = int_size_in_bytes(TREE_TYPE(reference));
  if (!REFERENCE_CLASS_P(reference) || bytes <= 0 || local_around(reference, bytes) ||
      may_be_nonaddressable_p(reference) || TREE_CODE(reference) == VIEW_CONVERT_EXPR ||
      !(is_store ? param_asan_instrument_writes : param_asan_instrument_reads))
    return;
  HOST_WIDE_INT alignment = get_object_alignment(reference) / BITS_PER_UNIT;
  bool is_scalar =
      pow2p_hwi(bytes) && bytes <= 16 && alignment >= std::min<HOST_WIDE_INT>(bytes, 8);
  int flags = ASAN_CHECK_NON_ZERO_LEN | (is_store ? ASAN_CHECK_STORE : 0) |
              (is_scalar ? ASAN_CHECK_SCALAR_ACCESS : 0);
  mark_addressable(reference);
  gimple_stmt_iterator it = gsi_for_stmt(copy);
  tree address = force_gimple_operand_gsi(&it, build_fold_addr_expr(unshare_expr(reference)), true,
                                          NULL_TREE, true, GSI_SAME_STMT);
  gcall *test = gimple_build_call_internal(
      IFN_ASAN_CHECK, 4, build_int_cst(integer_type_node, flags), address,
      build_int_cst(pointer_sized_int_node, bytes), build_int_cst(integer_type_node, alignment));
  gimple_set_location(test, gimple_location(copy));
  gsi_insert_before(&it, test, GSI_SAME_STMT);
}

void keep_tests_around(gimple *assignment, const std::unordered_set<tree> &confined) {
  tree target = gimple_assign_lhs(assignment), source = gimple_assign_rhs1(assignment);
  auto is_confined = [&](tree reference) {
    return confined.count(get_base_address(reference)) != 0;
  };
  if (TREE_CODE(source) == SSA_NAME) {
    if (is_confined(target) && !stmt_ends_bb_p(assignment))
      retain(source, assignment);
  } else if (!is_gimple_reg_type(TREE_TYPE(target)) &&
             (is_confined(target) || is_confined(source))) {
    test_whole(target, true, assignment);
    test_whole(source, false, assignment);
  }
}

// Inlining may since have shown that what was kept for a test is a constant, or a local variable.
bool keeps_nothing(gimple *statement, const std::unordered_set<tree> &marked) {
  if (tree value = retained_by(statement))
    return TREE_CODE(value) != SSA_NAME;
  tree address =
      gimple_call_internal_p(statement, IFN_ASAN_CHECK) ? gimple_call_arg(statement, 1) : NULL_TREE;
  tree local =
      address && TREE_CODE(address) == ADDR_EXPR
          ? local_around(TREE_OPERAND(address, 0), tree_to_shwi(gimple_call_arg(statement, 2)))
          : NULL_TREE;
  return local && marked.count(local) == 0;
}

} // namespace

bool unmark_variables(function *fun, const std::unordered_set<tree> &confined) {
  std::vector<gimple *> statements, needless;
  for (basic_block block : reverse_postorder_of(fun))
    for_each_statement(block, [&](gimple *statement) { statements.push_back(statement); });
  std::unordered_set<tree> marked;
  for (gimple *statement : statements)
    if (std::optional<ScopeMark> mark = as_scope_mark(statement);
        mark && confined.count(mark->variable) != 0)
      needless.push_back(statement);
    else if (gimple_call_internal_p(statement, IFN_ASAN_MARK) &&
             TREE_CODE(gimple_call_arg(statement, 1)) == ADDR_EXPR)
      marked.insert(get_base_address(TREE_OPERAND(gimple_call_arg(statement, 1), 0)));
  for (gimple *statement : statements)
    if (keeps_nothing(statement, marked))
      needless.push_back(statement);
    else if (gimple_assign_single_p(statement) && gimple_store_p(statement) &&
             !gimple_clobber_p(statement))
      keep_tests_around(statement, confined);
  std::for_each(needless.begin(), needless.end(), delete_statement);
  if (!needless.empty())
    mark_virtual_operands_for_renaming(fun);
  return !needless.empty();
}

} // namespace sidecheck
