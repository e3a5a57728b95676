// SPDX-License-Identifier: GPL-3.0-or-later
#include "report/report.h"

namespace sidecheck {

void publish(function *, const std::vector<Verdict> &verdicts, const Options &options) {
  if (!options.explain)
    return;
  for (const Verdict &verdict : verdicts)
    inform(verdict.location, "check %s%s",
           verdict.placement == Placement::main ? "stays on the main thread: " : "",
           verdict.reason.c_str());
}

} // namespace sidecheck
