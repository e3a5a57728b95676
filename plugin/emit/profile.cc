// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/profile.h"

#include "model/cfg/blocks.h"

namespace sidecheck {

namespace {

// Arithmetic that clamps its result and goes on may do so often.
bool may_saturate(const Check &check) {
  return check.is_inferred && check.kind == Kind::overflow &&
         check.failure->dest->loop_father == check.block()->loop_father;
}

} // namespace

void expect_to_pass(function *fun, const std::vector<Check> &checks) {
  if (profile_status_for_fn(fun) != PROFILE_GUESSED)
    return;
  profile_probability seldom = profile_probability::very_unlikely();
  bool corrected = false;
  for (const Check &check : checks)
    if (check.is_branch() && !may_saturate(check) && loop_depth(check.block()->loop_father) > 0 &&
        check.failure->probability > seldom.apply_scale(4, 1)) {
      check.failure->probability = seldom;
      check.success->probability = seldom.invert();
      corrected = true;
    }
  if (corrected)
    rebuild_frequencies();
}

bool expect_usual_lengths(function *fun, const std::set<int> &loop_numbers) {
  if (profile_status_for_fn(fun) != PROFILE_GUESSED)
    return false;
  profile_probability usual = profile_probability::guessed_always().apply_scale(11, 100);
  bool corrected = false;
  for (int number : loop_numbers) {
    Loop *nest = get_loop(fun, number);
    edge exit = nest ? single_exit(nest) : nullptr;
    gcond *test = exit ? final_branch(exit->src) : nullptr;
    // The guess for a constant bound is no guess.
    if (!test || CONSTANT_CLASS_P(gimple_cond_rhs(test)) || !(exit->probability < usual))
      continue;
    exit->probability = usual;
    other_successor(exit)->probability = usual.invert();
    corrected = true;
  }
  return corrected;
}

} // namespace sidecheck
