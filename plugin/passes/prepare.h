// SPDX-License-Identifier: GPL-3.0-or-later
// Passes that let the main pass meet the loops of a build without checks: they steer GCC's inlining
// and unrolling, turn libraries' hints into ranges, free local variables of UBSan's checks, and
// make contracts look like other checks. For the reason that passes/main.cc gives, they leave alone
// a function under AddressSanitizer.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// A profile belongs to the plain build's control flow, so that must be counted or matched first.
inline bool is_profile_involved() {
  return profile_arc_flag || flag_test_coverage || flag_branch_probabilities;
}

// In contracts.cc. The first two are told of each function as the C++ front end finishes it.
void note_contracts(tree function_decl);
void locate_contracts(tree function_decl);
unsigned end_contract_failures(function *fun);

// In hints.cc.
unsigned replace_hints_early(function *fun);
unsigned replace_hints(function *fun);

// In locals.cc. Each round of inlining brings more such checks to light.
unsigned delete_local_checks_early(function *fun);
unsigned delete_local_checks(function *fun);

// In inlining.cc. Where a profile is involved, the second stands in for the first.
unsigned prepare_accessor(function *fun);
unsigned prepare_profiled_accessor(function *fun);
void revise_inlining_summaries();

// In unrolling.cc and scalarization.cc.
unsigned unroll_short_loops(function *fun);
unsigned scalarize_verdicts(function *fun);

} // namespace sidecheck
