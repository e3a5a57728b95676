// SPDX-License-Identifier: GPL-3.0-or-later
// Further runs of GCC's own passes. The pass manager runs a pass's sub-passes after it, so a pass
// that has made work for them sets `sub` to `as_followers(chain)`.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

inline opt_pass *chain(const std::vector<opt_pass *> &passes) {
  for (size_t i = 0; i < passes.size(); i++)
    passes[i]->next = i + 1 < passes.size() ? passes[i + 1] : nullptr;
  return passes.front();
}

// They go by the number of the current pass, and so share its dump. GCC's statistics need one.
inline opt_pass *as_followers(opt_pass *first) {
  for (opt_pass *pass = first; pass; pass = pass->next)
    pass->static_pass_number = current_pass->static_pass_number;
  return first;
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
