// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slices/predicate.h"

#include "model/effects/summary.h"
#include "model/slices/minimize.h"
#include "model/slices/sinking.h"
#include "model/slices/variables.h"
#include "model/values/rounding.h"

namespace sidecheck::behind {
namespace {

bool is_floating_arithmetic(gimple *statement) {
  if (!is_gimple_assign(statement) || gimple_assign_single_p(statement))
    return false;
  return FLOAT_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement)));
}

class Partitioner {
public:
  Partitioner(const FunctionInfo &info, const Region &region, const CheckStatus &status,
              Obstacle &obstacle)
      : info_(info), region_(region), status_(status), obstacle_(obstacle),
        statements_(info, region) {}

  std::optional<Predicate> run(const Check &seed, const StatementSet &taken);

private:
  bool fail(Obstacle::Cause cause, gimple *statement) {
    obstacle_ = {cause, statement};
    return false;
  }
  bool is_inside(tree name) const { return statements_.holds(SSA_NAME_DEF_STMT(name)); }
  std::vector<tree> names_read_by(gimple *statement) const;
  bool has_retainable_operands(gimple *statement) const;
  bool is_retainable(gimple *statement) const;
  bool is_derived(gimple *statement) const;
  bool is_derived_condition(tree name) const;
  bool is_derived(const Check &check) const;
  bool only_checks(gimple *statement) const;

  bool writes_only_scratch();
  bool classify();
  bool classify(const Check &check);
  bool require_shared_results();
  bool retain(gimple *statement, bool is_shared);
  void find_slice();
  void add_to_slice(gimple *statement);
  bool find_variables_and_reads();
  bool has_one_verdict();

  const FunctionInfo &info_;
  const Region &region_;
  const CheckStatus &status_;
  Obstacle &obstacle_;
  RegionStatements statements_;
  Predicate predicate_;
  std::unordered_set<tree> written_;
  // The main thread could run the first of these before it sends the job, and must run the second.
  StatementSet retainable_, retained_;
  StatementSet derived_;
  unsigned last_derived_branch_ = 0;
  bool may_have_failed_ = false;
  std::vector<gimple *> slice_in_order_;
  std::unordered_set<basic_block> failure_blocks_;
};

// A failure path may be shared with other checks, from which its PHIs take other values.
std::vector<tree> Partitioner::names_read_by(gimple *statement) const {
  auto *phi = dyn_cast<gphi *>(statement);
  if (!phi || failure_blocks_.count(gimple_bb(phi)) == 0)
    return operands_of(statement);
  std::vector<tree> names;
  for (edge incoming : gimple_bb(phi)->preds) {
    auto leads_here = [&](const Check &check) { return check.failure == incoming; };
    tree value = PHI_ARG_DEF_FROM_EDGE(phi, incoming);
    if (TREE_CODE(value) == SSA_NAME &&
        (failure_blocks_.count(incoming->src) != 0 ||
         std::any_of(predicate_.checks.begin(), predicate_.checks.end(), leads_here)))
      names.push_back(value);
  }
  return names;
}

bool Partitioner::has_retainable_operands(gimple *statement) const {
  std::vector<tree> operands = operands_of(statement);
  return std::all_of(operands.begin(), operands.end(), [&](tree name) {
    return !is_inside(name) || retainable_.count(SSA_NAME_DEF_STMT(name)) != 0;
  });
}

bool Partitioner::is_retainable(gimple *statement) const {
  // Retained statements are copied, and timing must not choose between two roundings.
  if (!is_gimple_assign(statement) || !result_of(statement) ||
      !has_retainable_operands(statement) || rounding_of(statement) != Rounding::unique)
    return false;
  for (const Mention &mention : mentions_in(statement))
    if (mention.use == Mention::Use::address || written_.count(mention.variable) != 0)
      return false;
  if (!region_.always_runs(gimple_bb(statement)))
    return gimple_assign_load_p(statement) && !effects_of(statement).may_fault;
  return !may_have_failed_ || !effects_of(statement).may_fault;
}

// Whether STATEMENT depends on a loop, a call or floating-point arithmetic within the body. In
// `fenced` mode only checks on such values may move.
bool Partitioner::is_derived(gimple *statement) const {
  basic_block block = gimple_bb(statement);
  for (tree name : operands_of(statement))
    if (derived_.count(SSA_NAME_DEF_STMT(name)) != 0)
      return true;
  if (is_a<gphi *>(statement)) {
    gimple *fork = last_statement(get_immediate_dominator(CDI_DOMINATORS, block));
    return block->loop_father->header == block ||
           (fork && last_derived_branch_ >= gimple_uid(fork));
  }
  if (is_gimple_call(statement))
    return !gimple_call_internal_p(statement) &&
           !is_inexpensive_builtin(gimple_call_fndecl(statement));
  for (const Mention &mention : mentions_in(statement))
    if (written_.count(mention.variable) != 0 && !derived_.empty())
      return true;
  return is_floating_arithmetic(statement);
}

// A conjunction counts only if both sides do, since in `costly & (i < n)` GCC may already have
// relied on the second.
bool Partitioner::is_derived_condition(tree name) const {
  if (TREE_CODE(name) != SSA_NAME || derived_.count(SSA_NAME_DEF_STMT(name)) == 0)
    return false;
  auto *definition = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(name));
  if (!definition || TREE_CODE(TREE_TYPE(gimple_assign_rhs1(definition))) != BOOLEAN_TYPE)
    return true;
  std::vector<tree> parts = operands_of(definition);
  return gimple_vuse(definition) || std::all_of(parts.begin(), parts.end(), [&](tree part) {
           return is_derived_condition(part);
         });
}

bool Partitioner::is_derived(const Check &check) const {
  std::vector<tree> operands = operands_of(check.statement);
  return std::any_of(operands.begin(), operands.end(),
                     [&](tree name) { return is_derived_condition(name); });
}

// A call that is made only for its checks, on values that the program has too, may protect what
// follows the region, as a bounds check does.
bool Partitioner::only_checks(gimple *statement) const {
  if (!info_.effects(statement).may_fail || gimple_get_lhs(statement) ||
      region_.repeats(gimple_bb(statement)) || !writes_of(statement).empty())
    return false;
  std::vector<tree> operands = operands_of(statement);
  return std::none_of(operands.begin(), operands.end(),
                      [&](tree name) { return is_derived_condition(name); });
}

bool Partitioner::writes_only_scratch() {
  written_ = written_variables(predicate_.body);
  for (gimple *statement : predicate_.body)
    if (!gimple_clobber_p(statement))
      for (const Access &write : writes_of(statement))
        for (tree variable : origins_of(write))
          if (!is_scratch(info_, region_, statements_, variable))
            return fail(Obstacle::Cause::store, statement);
  return true;
}

bool Partitioner::classify() {
  for (gimple *statement : predicate_.body) {
    const Check *check = info_.check_at(statement);
    if (check && check->outcome != Outcome::returns) {
      if (!classify(*check))
        return false;
      continue;
    }
    if (info_.options().mode != Mode::relaxed && only_checks(statement))
      return fail(Obstacle::Cause::kept_check, statement);
    if (is_retainable(statement))
      retainable_.insert(statement);
    if (is_derived(statement)) {
      derived_.insert(statement);
      if (is_a<gcond *>(statement) || is_a<gswitch *>(statement))
        last_derived_branch_ = std::max(last_derived_branch_, gimple_uid(statement));
    }
    may_have_failed_ |= info_.effects(statement).may_fail;
  }
  return true;
}

bool Partitioner::classify(const Check &check) {
  bool always_runs = region_.always_runs(check.block());
  // A check in the body of one of the predicate's loops protects nothing but the predicate.
  bool is_nested = region_.repeats(check.block()) && (!always_runs || is_derived(check));
  bool mode_allows = info_.options().mode == Mode::relaxed || is_derived(check);
  if (check.outcome == Outcome::ends_process && !status_.is_pinned(check) &&
      (is_nested || (mode_allows && status_.is_open(check)))) {
    predicate_.checks.push_back(check);
    may_have_failed_ = true;
    return true;
  }
  // The main thread tests a check that stays even if the predicate might not reach it, as with the
  // assertion in Eigen's `size() == 0 ? 0 : sum()`. Should it fail, the region runs in place.
  if (check.is_branch() && has_retainable_operands(check.statement) &&
      (always_runs || !effects_of(check.statement).may_raise_exception)) {
    predicate_.kept_checks.push_back(check);
    return retain(check.statement, false);
  }
  bool ends_process = check.outcome == Outcome::ends_process;
  obstacle_ = {ends_process ? Obstacle::Cause::kept_check : Obstacle::Cause::handler,
               check.statement, check.outcome};
  return false;
}

// The program's own floating-point arithmetic must not exist twice, or timing could choose between
// two roundings.
bool Partitioner::retain(gimple *statement, bool is_shared) {
  if (is_shared && is_floating_arithmetic(statement))
    return false;
  if (!retained_.insert(statement).second && !is_shared)
    return true;
  for (tree name : operands_of(statement))
    if (is_inside(name) && !(info_.spend(1) && retain(SSA_NAME_DEF_STMT(name), is_shared)))
      return false;
  return true;
}

bool Partitioner::require_shared_results() {
  for (gimple *statement : predicate_.body)
    if (tree name = result_of(statement); name && !statements_.holds_uses_of(name))
      if (retainable_.count(statement) == 0 || !retain(statement, true))
        return fail(Obstacle::Cause::shared_result, statement);
  return true;
}

void Partitioner::add_to_slice(gimple *statement) {
  if (!gimple_clobber_p(statement) && predicate_.slice.insert(statement).second)
    slice_in_order_.push_back(statement);
}

void Partitioner::find_slice() {
  for (const Check &check : predicate_.checks)
    if (check.is_branch() && failure_blocks_.count(check.failure->dest) == 0)
      for (basic_block block : failure_path(check.failure))
        if (failure_blocks_.insert(block).second) {
          predicate_.failure_blocks.push_back(block);
          for_each_statement(block, [&](gimple *statement) { add_to_slice(statement); });
        }
  for (gimple *statement : predicate_.body) {
    bool is_direct_store = is_gimple_assign(statement) && gimple_store_p(statement) &&
                           DECL_P(get_base_address(gimple_assign_lhs(statement)));
    bool is_root = stmt_ends_bb_p(statement) || info_.effects(statement).may_fail ||
                   (!is_direct_store && !writes_of(statement).empty());
    if (is_root && retained_.count(statement) == 0)
      add_to_slice(statement);
  }

  const StatementSet body(predicate_.body.begin(), predicate_.body.end());
  std::unordered_set<tree> operands, variables;
  for (size_t next = 0; next < slice_in_order_.size(); next++) {
    gimple *statement = slice_in_order_[next];
    for (tree name : names_read_by(statement)) {
      gimple *definition = SSA_NAME_DEF_STMT(name);
      bool is_sent = retained_.count(definition) != 0 ||
                     (retainable_.count(definition) != 0 && gimple_vuse(definition));
      if (predicate_.slice.count(definition) != 0 || (is_inside(name) && !is_sent))
        add_to_slice(definition);
      else if (!(SSA_NAME_IS_DEFAULT_DEF(name) && VAR_P(SSA_NAME_VAR(name))) &&
               operands.insert(name).second)
        predicate_.operands.push_back(name);
    }
    for (const Mention &use : mentions_in(statement))
      if (written_.count(use.variable) != 0 && variables.insert(use.variable).second)
        for (const Mention &mention : info_.mentions_of(use.variable))
          if (mention.use == Mention::Use::write && body.count(mention.statement) != 0)
            add_to_slice(mention.statement);
  }
}

bool Partitioner::find_variables_and_reads() {
  std::unordered_set<tree> seen;
  for (gimple *statement : slice_in_order_)
    for (const Mention &mention : mentions_in(statement)) {
      if (!seen.insert(mention.variable).second)
        continue;
      auto transport =
          transport_of(info_, statements_, mention.variable, written_.count(mention.variable) != 0);
      if (!transport)
        return fail(Obstacle::Cause::variable, statement);
      predicate_.variables.push_back({mention.variable, *transport});
    }
  for (gimple *statement : slice_in_order_)
    for (const Access &read : reads_of(statement))
      if (!predicate_.is_private(read))
        predicate_.reads.push_back(read);
  return true;
}

// Whether the checks can be made to give the same verdict on either thread, and one that differs
// from the plain build's only where a value lies within a rounding error of its bound.
bool Partitioner::has_one_verdict() {
  std::vector<gimple *> evaluation;
  gimple *loosest = nullptr;
  for (gimple *statement : predicate_.body) {
    if (predicate_.slice.count(statement) == 0)
      continue;
    evaluation.push_back(statement);
    if (rounding_of(statement) > (loosest ? rounding_of(loosest) : Rounding::unique))
      loosest = statement;
  }
  predicate_.needs_one_body = loosest != nullptr;
  if (loosest && (rounding_of(loosest) == Rounding::reassociated || tests_for_equality(evaluation)))
    return fail(Obstacle::Cause::rounding, loosest);
  return true;
}

std::optional<Predicate> Partitioner::run(const Check &seed, const StatementSet &taken) {
  predicate_.region = region_;
  predicate_.body = predicate_.sunk = find_sinkable(info_, region_, taken, statements_, obstacle_);
  const std::vector<gimple *> &interior = statements_.interior();
  predicate_.body.insert(predicate_.body.end(), interior.begin(), interior.end());
  if (!info_.spend(predicate_.body.size()) || !writes_only_scratch() || !classify() ||
      !require_shared_results() ||
      std::none_of(predicate_.checks.begin(), predicate_.checks.end(),
                   [&](const Check &check) { return check.statement == seed.statement; }))
    return std::nullopt;
  find_slice();
  auto is_frame_bound = [](gimple *statement) { return effects_of(statement).is_frame_bound; };
  if (std::any_of(slice_in_order_.begin(), slice_in_order_.end(), is_frame_bound) ||
      !has_one_verdict() || !find_variables_and_reads())
    return std::nullopt;
  if (info_.options().enabled(Step::minimize))
    minimize_operands(predicate_, retainable_);
  for (tree operand : predicate_.operands)
    if (is_inside(operand) && !retain(SSA_NAME_DEF_STMT(operand), false))
      return std::nullopt;
  std::copy_if(predicate_.body.begin(), predicate_.body.end(),
               std::back_inserter(predicate_.retained),
               [&](gimple *statement) { return retained_.count(statement) != 0; });
  return std::move(predicate_);
}

} // namespace

Availability Predicate::available() const {
  return Availability([skipped = StatementSet(body.begin(), body.end()),
                       run = StatementSet(retained.begin(), retained.end()),
                       head = region.head](gimple *statement) {
    return skipped.count(statement) != 0
               ? run.count(statement) != 0
               : dominated_by_p(CDI_DOMINATORS, head, gimple_bb(statement));
  });
}

bool Predicate::scatters() const {
  return std::any_of(body.begin(), body.end(), [&](gimple *statement) {
    if (slice.count(statement) == 0)
      return false;
    std::vector<Access> writes = writes_of(statement);
    return effects_of(statement).may_scatter ||
           std::any_of(writes.begin(), writes.end(), is_scattered);
  });
}

bool Predicate::has_private(tree origin) const {
  return std::any_of(variables.begin(), variables.end(), [&](const Variable &variable) {
    return variable.decl == origin && variable.transport != Variable::Transport::address;
  });
}

bool Predicate::is_private(const Access &access) const {
  std::vector<tree> origins = origins_of(access);
  return std::all_of(origins.begin(), origins.end(),
                     [&](tree origin) { return has_private(origin); });
}

std::optional<Predicate> partition_region(const FunctionInfo &info, const Region &region,
                                          const Check &seed, const CheckStatus &status,
                                          const StatementSet &taken, Obstacle &obstacle) {
  return Partitioner(info, region, status, obstacle).run(seed, taken);
}

} // namespace sidecheck::behind
