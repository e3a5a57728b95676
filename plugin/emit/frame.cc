// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/frame.h"

#include "emit/warnings.h"
#include "model/cfg/tail-calls.h"

namespace sidecheck {
namespace {

gimple *clobber_of(tree variable) {
  return gimple_build_assign(variable, build_clobber(TREE_TYPE(variable)));
}

} // namespace

tree new_buffer(HOST_WIDE_INT words, const char *name) {
  NoWarnings quiet;
  tree buffer = create_tmp_var(build_array_type_nelts(long_long_unsigned_type_node, words), name);
  TREE_ADDRESSABLE(buffer) = 1;
  return buffer;
}

void end_life(Code &code, tree variable) {
  code.add(clobber_of(variable));
}

// A variable whose address has gone to the helper seems to be within reach of every call, so GCC
// would keep the frame for it. Its life now ends before each tail call that did not need it.
void conceal_frame_changes() {
  silence_frame_warnings();
  for (gcall *call : find_tail_calls()) {
    gimple_stmt_iterator at = gsi_for_stmt(call);
    unsigned index;
    tree variable;
    FOR_EACH_LOCAL_DECL(cfun, index, variable)
    if (VAR_P(variable) && auto_var_in_fn_p(variable, cfun->decl) && may_be_aliased(variable) &&
        !DECL_HAS_VALUE_EXPR_P(variable) && !TREE_THIS_VOLATILE(variable) &&
        !ref_maybe_used_by_stmt_p(call, variable, false) &&
        !stmt_may_clobber_ref_p(call, variable, false))
      gsi_insert_before(&at, clobber_of(variable), GSI_SAME_STMT);
  }
}

} // namespace sidecheck
