// SPDX-License-Identifier: GPL-3.0-or-later
// Makes GCC's passes out of plain functions.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// What a pass does to one function. It returns GCC's TODO flags.
using PassWork = std::function<unsigned(function *)>;

// A NAME that starts with a star has no dump.
opt_pass *gimple_pass(const char *name, PassWork work, optgroup_flags_t group = OPTGROUP_NONE);
opt_pass *rtl_pass(const char *name, PassWork work);

// Runs while every function has its body, and may add functions.
opt_pass *simple_ipa_pass(const char *name, unsigned (*work)());
// Runs while summaries are generated: every body is there, and -flto has written nothing yet.
opt_pass *summary_pass(const char *name, void (*work)());
// Runs on the call graph, which under -flto is that of the whole program. Bodies may be absent.
opt_pass *call_graph_pass(const char *name, void (*work)());

// PASSES run in the order given, next to the first pass that is named REFERENCE.
void insert_before(const char *reference, const std::vector<opt_pass *> &passes);
void insert_after(const char *reference, const std::vector<opt_pass *> &passes);

// Has PASSES, which are further instances of GCC's own, follow the current one on this function.
void follow_with(const std::vector<opt_pass *> &passes);

opt_pass *make_iterating_fre();
// With its address no longer taken, a variable aliases nothing.
opt_pass *make_dce_of_addresses();

} // namespace sidecheck
