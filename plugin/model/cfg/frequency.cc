// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/cfg/frequency.h"

#include "model/slices/costs.h"

namespace sidecheck::behind {
namespace {

double ratio(profile_count part, profile_count whole) {
  return part.initialized_p() && whole.nonzero_p() ? part.to_sreal_scale(whole).to_double() : 1;
}

// A larger bound says more about the counter's type than about the loop.
std::optional<double> small_bound(class loop *loop) {
  constexpr HOST_WIDE_INT largest = 30000;
  HOST_WIDE_INT bound =
      scev_initialized_p() ? max_loop_iterations_int(loop) : get_max_loop_iterations_int(loop);
  return bound >= 0 && bound <= largest ? std::optional<double>(bound + 1) : std::nullopt;
}

double profiled_trips(class loop *loop) {
  profile_count entries = profile_count::zero();
  for (edge incoming : loop->header->preds)
    if (!flow_bb_inside_loop_p(loop, incoming->src))
      entries += incoming->count();
  return std::max(ratio(loop->header->count, entries), 1.0);
}

} // namespace

double Frequencies::runs(basic_block block) {
  return ratio(block->count, ENTRY_BLOCK_PTR_FOR_FN(cfun)->count) * correction(block->loop_father);
}

double Frequencies::trips(class loop *loop) {
  return has_measured_profile() ? profiled_trips(loop)
                                : small_bound(loop).value_or(costs::unknown_trips);
}

bool Frequencies::is_guess(class loop *loop) {
  return !has_measured_profile() && !small_bound(loop);
}

double Frequencies::correction(class loop *loop) {
  if (!loop || !loop_outer(loop) || !loop->header)
    return 1;
  if (auto known = corrections_.find(loop); known != corrections_.end())
    return known->second;
  double factor = correction(loop_outer(loop)) * trips(loop) / profiled_trips(loop);
  return corrections_[loop] = factor;
}

} // namespace sidecheck::behind
