// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps track of where each check of one function has gone, and why.
#pragma once

#include "model/checks/check.h"
#include "options/options.h"
#include "report/row.h"
#include "support/gcc.h"

namespace sidecheck {

enum class Placement { proved, hoisted, ahead, behind, main };

// The word that reports use.
const char *name_of(Placement placement);

struct Verdict {
  location_t location; // With its BLOCK, which tells through which inlined calls it was reached.
  Kind kind;
  Placement placement = Placement::main;
  // Completes "check ..." for a check that moved: "hoisted out of the loop on line 7". For one
  // that stayed it is the cause alone: "'col[e]' may be written by the store on line 44".
  std::string reason;
  double frequency = 1;           // Executions per call of the function.
  std::optional<double> aec, dcc; // In cycles.
  // These two are only for the report.
  Details details;
  std::optional<CheckCounters> counters;
};

class Ledger {
public:
  // Finds the checks of FUN; all start on the main thread.
  Ledger(function *fun, const Options &options);

  // The checks that are still on the main thread, with edges as of now. The copies of checks in a
  // loop's fallback version are not among them, nor are checks past `limit=`.
  std::vector<Check> open_checks() const;
  bool holds(const Check &check) const { return index_.count(check.statement) != 0; }
  bool is_open(const Check &check) const;

  void place(const Check &check, Placement placement, std::string reason);

  // For the reason and costs of a check that stays.
  Verdict &verdict(const Check &check);

  const std::vector<Verdict> &verdicts() const { return verdicts_; }

private:
  // False for a check past `limit=`, which must stay where it is.
  bool may_move(const Check &check) const;

  function *fun_;
  const Options &options_;
  std::vector<Verdict> verdicts_;
  std::unordered_map<const gimple *, size_t> index_;
  unsigned long first_number_;
  bool is_frozen_; // Any change to the function could give a false report.
};

} // namespace sidecheck
