// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/peeling.h"

#include "emit/blocks.h"
#include "emit/code.h"
#include "emit/versioning.h"

namespace sidecheck {

void PeelingEmitter::copy_loop() {
  // A loop whose condition never holds stays in the copy, so that must be optimised for speed.
  profile_probability share = profile_probability::guessed_always().apply_scale(1, 8);
  copy_ = sidecheck::copy_loop(plan_.nest, share);
}

void PeelingEmitter::connect() {
  auto [start, onward] = open_edge(loop_preheader_edge(plan_.nest));
  tree pending = create_tmp_reg(unsigned_type_node, "pending"); // A bit for each awaited block.
  Code code(start);
  code.write(pending, build_int_cst(unsigned_type_node, (1U << plan_.awaited.size()) - 1));
  enter_fallback(code.block(), copy_.loop, nullptr);
  for (size_t bit = 0; bit < plan_.awaited.size(); bit++) {
    tree others = build_int_cst(unsigned_type_node, ~(1U << bit));
    gimple_stmt_iterator first = gsi_after_labels(copy_.blocks.at(plan_.awaited[bit]));
    gsi_insert_before(&first, gimple_build_assign(pending, BIT_AND_EXPR, pending, others),
                      GSI_SAME_STMT);
  }

  edge entry = loop_preheader_edge(plan_.nest);
  gphi_iterator copied = gsi_start_phis(copy_.loop->header);
  for (auto it = gsi_start_phis(plan_.nest->header); !gsi_end_p(it);
       gsi_next(&it), gsi_next(&copied))
    SET_USE(PHI_ARG_DEF_PTR_FROM_EDGE(it.phi(), entry),
            unshare_expr(PHI_ARG_DEF_FROM_EDGE(copied.phi(), loop_latch_edge(copy_.loop))));

  profile_count entries = onward->count;
  basic_block again;
  Code latch = Code::on_edge(loop_latch_edge(copy_.loop), again);
  latch.jump_if(NE_EXPR, latch.read(pending), integer_zero_node, again, 75);
  latch.jump(onward);
  onward->count = entries;
}

} // namespace sidecheck
