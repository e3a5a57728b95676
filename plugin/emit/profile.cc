// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/profile.h"

namespace sidecheck {

void expect_to_pass(function *fun, const std::vector<Check> &checks) {
  if (profile_status_for_fn(fun) != PROFILE_GUESSED)
    return;
  profile_probability seldom = profile_probability::very_unlikely();
  bool corrected = false;
  for (const Check &check : checks)
    if (check.is_branch() && loop_depth(check.block()->loop_father) > 0 &&
        check.failure->probability > seldom.apply_scale(4, 1)) {
      check.failure->probability = seldom;
      check.success->probability = seldom.invert();
      corrected = true;
    }
  if (corrected)
    rebuild_frequencies();
}

} // namespace sidecheck
