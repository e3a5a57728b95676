// SPDX-License-Identifier: GPL-3.0-or-later
// Further runs of GCC's own passes. The pass manager runs a pass's sub-passes after it, so a pass
// that has made work for them sets `sub` to their chain.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

inline opt_pass *chain(const std::vector<opt_pass *> &passes) {
  for (size_t i = 0; i < passes.size(); i++) {
    passes[i]->static_pass_number = -1; // It has no dump file.
    passes[i]->next = i + 1 < passes.size() ? passes[i + 1] : nullptr;
  }
  return passes.front();
}

inline opt_pass *make_iterating_fre(gcc::context *context) {
  opt_pass *pass = make_pass_fre(context);
  pass->set_pass_param(0, /*may_iterate=*/true);
  return pass;
}

// With its address no longer taken, a variable aliases nothing.
inline opt_pass *make_dce_of_addresses(gcc::context *context) {
  opt_pass *pass = make_pass_dce(context);
  pass->todo_flags_finish |= TODO_update_address_taken;
  return pass;
}

} // namespace sidecheck
