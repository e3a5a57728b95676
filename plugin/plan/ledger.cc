// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/ledger.h"

#include "model/memory/lifetimes.h"

namespace sidecheck {
namespace {
unsigned long checks_in_compilation = 0;
} // namespace

const char *name_of(Placement placement) {
  constexpr const char *names[] = {"proved", "hoisted", "ahead", "behind", "main"};
  return names[static_cast<int>(placement)];
}

Ledger::Ledger(function *fun, const Options &options)
    : fun_(fun), options_(options), first_number_(checks_in_compilation),
      is_frozen_(gets_shadow_tests() && uses_ended_register(fun)) {
  profile_count entry = ENTRY_BLOCK_PTR_FOR_FN(fun)->count;
  for (const Check &check : find_checks(fun, options)) {
    if (check.kind == Kind::address && !has_readable_shadow())
      continue;
    index_[check.statement] = verdicts_.size();
    Verdict &verdict = verdicts_.emplace_back();
    verdict.location = check.location();
    verdict.kind = check.kind;
    verdict.frequency = check.block()->count.to_sreal_scale(entry).to_double();
    verdict.reason = options.mode == Mode::off ? "its function is marked sidecheck(\"off\")"
                     : is_frozen_ ? "its function may use a variable after the end of its scope"
                     : !may_move(check) ? "it is past the limit"
                     : loop_depth(check.block()->loop_father) > 0
                         ? "it is too cheap to hand over"
                         : "it is outside any loop and too cheap to hand over";
  }
  checks_in_compilation += verdicts_.size();
}

std::vector<Check> Ledger::open_checks() const {
  std::vector<Check> open;
  for (const Check &check : find_checks(fun_, options_))
    if (is_open(check))
      open.push_back(check);
  return open;
}

bool Ledger::is_open(const Check &check) const {
  auto found = index_.find(check.statement);
  return found != index_.end() && verdicts_[found->second].placement == Placement::main &&
         may_move(check);
}

bool Ledger::may_move(const Check &check) const {
  return options_.mode != Mode::off && !is_frozen_ &&
         (!options_.limit || first_number_ + index_.at(check.statement) < *options_.limit);
}

void Ledger::place(const Check &check, Placement placement, std::string reason) {
  verdict(check).placement = placement;
  verdict(check).reason = std::move(reason);
}

Verdict &Ledger::verdict(const Check &check) {
  return verdicts_[index_.at(check.statement)];
}

} // namespace sidecheck
