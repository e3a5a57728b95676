// SPDX-License-Identifier: GPL-3.0-or-later
// Passes that let the main pass meet the loops of a build without checks: they steer GCC's inlining
// and unrolling, turn libraries' hints into ranges, free local variables of UBSan's checks, and
// make contracts look like other checks. Register them before the main pass. For the reason that
// passes/main.cc gives, they leave alone a function under AddressSanitizer.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// A profile belongs to the plain build's control flow, so that must be counted or matched first.
inline bool is_profile_involved() {
  return profile_arc_flag || flag_test_coverage || flag_branch_probabilities;
}

void register_contract_passes(const char *plugin_name);
void register_hint_passes(const char *plugin_name);
void register_inlining_passes(const char *plugin_name);
void register_locals_passes(const char *plugin_name);
void register_unrolling_pass(const char *plugin_name);
void register_scalarization_pass(const char *plugin_name);

} // namespace sidecheck
