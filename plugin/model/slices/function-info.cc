// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slices/function-info.h"

#include "model/effects/library.h"
#include "model/memory/accesses.h"

namespace sidecheck::behind {
namespace {

template <Mention::Use use> bool add_mention(gimple *statement, tree object, tree, void *mentions) {
  tree base = get_base_address(object);
  if (!base || !(is_local_variable(base) || (VAR_P(base) && DECL_THREAD_LOCAL_P(base))))
    return false;
  static_cast<std::vector<Mention> *>(mentions)->push_back(
      {statement, base, gimple_clobber_p(statement) ? Mention::Use::end_of_life : use});
  return false;
}

} // namespace

std::vector<Mention> mentions_in(gimple *statement) {
  std::vector<Mention> mentions;
  walk_stmt_load_store_addr_ops(statement, &mentions, add_mention<Mention::Use::read>,
                                add_mention<Mention::Use::write>,
                                add_mention<Mention::Use::address>);
  return mentions;
}

FunctionInfo::FunctionInfo(const Options &options) : options_(options), layout_(cfun) {
  constexpr long least_budget = 200000, budget_per_statement = 50;
  for (const Check &check : find_checks(cfun, options)) {
    if (check.is_like_branch())
      checks_.emplace(check.statement, check);
    if (check.is_branch() && check.outcome == Outcome::ends_process)
      fatal_.insert(check.failure->dest);
  }
  budget_ = least_budget;
  for (basic_block block : reverse_postorder_of(cfun))
    for_each_statement(block, [&](gimple *statement) {
      budget_ += budget_per_statement;
      for (const Mention &mention : mentions_in(statement))
        mentions_[mention.variable].push_back(mention);
      uses_errno_ |= has_role(statement, LibraryFunction::Role::locates_errno);
    });
}

const Check *FunctionInfo::check_at(const gimple *statement) const {
  auto found = checks_.find(statement);
  return found == checks_.end() ? nullptr : &found->second;
}

bool FunctionInfo::is_failure(edge branch) const {
  const Check *check = check_at(last_statement(branch->src));
  return check && check->failure == branch && check->outcome != Outcome::returns;
}

LoopBounds FunctionInfo::bounds_of(Loop *nest, Availability point) const {
  return {nests_.try_emplace(nest, layout_, nest).first->second.values, std::move(point),
          [this](edge exit) { return is_failure(exit); }};
}

Effects FunctionInfo::effects(const gimple *statement) const {
  Effects effects = effects_of(statement);
  effects.is_fence |= effects.sets_errno && uses_errno_;
  return effects;
}

} // namespace sidecheck::behind
