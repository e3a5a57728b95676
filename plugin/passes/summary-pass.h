// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// Calls WORK while summaries are generated: every body is there, and -flto has written nothing yet.
class SummaryPass : public ipa_opt_pass_d {
public:
  SummaryPass(const char *name, optgroup_flags_t group, void (*work)())
      : ipa_opt_pass_d({IPA_PASS, name, group, TV_PLUGIN_RUN, 0, 0, 0, 0, 0}, g, work, nullptr,
                       nullptr, nullptr, nullptr, nullptr, 0, nullptr, nullptr) {}
};

} // namespace sidecheck
