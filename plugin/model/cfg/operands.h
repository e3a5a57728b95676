// SPDX-License-Identifier: GPL-3.0-or-later
// Small questions about what statements define and use.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// Whether TYPE is that of an integer or a pointer.
inline bool is_whole(tree type) {
  return INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type);
}

inline bool is_plain_scalar(tree type) {
  return INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type);
}

// The SSA name that STATEMENT defines, if any.
inline tree result_of(gimple *statement) {
  tree result = is_a<gphi *>(statement) ? gimple_phi_result(statement) : gimple_get_lhs(statement);
  return result && TREE_CODE(result) == SSA_NAME ? result : NULL_TREE;
}

// The statements that use NAME, once for each use. Debug statements are left out.
inline std::vector<gimple *> users_of(tree name) {
  std::vector<gimple *> users;
  use_operand_p use;
  imm_use_iterator it;
  FOR_EACH_IMM_USE_FAST (use, it, name)
    if (!is_gimple_debug(USE_STMT(use)))
      users.push_back(USE_STMT(use));
  return users;
}

// The SSA names that STATEMENT uses.
inline std::vector<tree> operands_of(gimple *statement) {
  std::vector<tree> names;
  use_operand_p use;
  ssa_op_iter it;
  FOR_EACH_PHI_OR_STMT_USE(use, statement, it, SSA_OP_USE)
  if (TREE_CODE(USE_FROM_PTR(use)) == SSA_NAME)
    names.push_back(USE_FROM_PTR(use));
  return names;
}

} // namespace sidecheck
