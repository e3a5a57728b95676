// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/cfg/tail-calls.h"

#include "model/cfg/blocks.h"

namespace sidecheck {

bool is_tail_call(gimple *statement) {
  constexpr int max_blocks = 16;
  auto *call = dyn_cast<gcall *>(statement);
  if (!call || gimple_call_internal_p(call) ||
      !(flag_optimize_sibling_calls || gimple_call_must_tail_p(call)))
    return false;
  tree result = gimple_call_lhs(call);
  gimple_stmt_iterator it = gsi_for_stmt(call);
  gsi_next_nondebug(&it);
  for (int blocks = 0; blocks < max_blocks; blocks++) {
    for (; !gsi_end_p(it); gsi_next_nondebug(&it)) {
      gimple *next = gsi_stmt(it);
      if (auto *exit = dyn_cast<greturn *>(next)) {
        tree value = gimple_return_retval(exit);
        return !value || value == result ||
               (aggregate_value_p(DECL_RESULT(cfun->decl), cfun->decl) && result &&
                gimple_call_return_slot_opt_p(call));
      }
      if (gimple_clobber_p(next) || gimple_code(next) == GIMPLE_PREDICT || gimple_nop_p(next))
        continue;
      if (!is_gimple_assign(next) || gimple_vuse(next))
        return false;
      if (gimple_assign_rhs1(next) == result &&
          (gimple_assign_single_p(next) || gimple_assign_cast_p(next)))
        result = gimple_assign_lhs(next);
    }
    if (!single_succ_p(gsi_bb(it)))
      return false;
    edge onward = single_succ_edge(gsi_bb(it));
    for (auto phi = gsi_start_phis(onward->dest); !gsi_end_p(phi); gsi_next(&phi))
      if (result && PHI_ARG_DEF_FROM_EDGE(phi.phi(), onward) == result)
        result = gimple_phi_result(phi.phi());
    it = gsi_start_nondebug_after_labels_bb(onward->dest);
  }
  return false;
}

std::vector<gcall *> find_tail_calls() {
  std::vector<gcall *> calls;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for_each_statement(block, [&](gimple *statement) {
      if (is_tail_call(statement))
        calls.push_back(as_a<gcall *>(statement));
    });
  return calls;
}

} // namespace sidecheck
