// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/repeated-reports.h"

#include "emit/code.h"
#include "emit/overflow-branches.h"
#include "emit/retention.h"
#include "model/cfg/blocks.h"
#include "model/checks/kinds.h"
#include "model/values/arithmetic.h"
#include "support/function-settings.h"

#include "ubsan.h"

namespace sidecheck {
namespace {

// What a statement and the call that it turns into have in common: the location, which includes the
// inlined call, and the handler's kind.
using ReportSite = std::pair<location_t, int>;

ReportSite report_site(const gimple *statement, Kind kind) {
  bool is_type_mismatch = kind == Kind::alignment || kind == Kind::object_size;
  return {without_copy_number(gimple_location(statement)),
          static_cast<int>(is_type_mismatch ? Kind::null : kind)};
}

std::map<ReportSite, unsigned> count_recovering_checks(function *fun) {
  std::map<ReportSite, unsigned> counts;
  if (!(flag_sanitize & flag_sanitize_recover & SANITIZE_UNDEFINED))
    return counts;
  basic_block block;
  FOR_EACH_BB_FN (block, fun)
    for_each_statement(block, [&](gimple *statement) {
      if (const KindRule *rule = rule_for(statement);
          rule && rule->kind != Kind::address && rule->outcome() == Outcome::returns)
        counts[report_site(statement, rule->kind)]++;
    });
  return counts;
}

// Of the function that is being compiled: the sites that have one check, in several copies.
std::set<ReportSite> copied_sites;

// GCC would write the call only as it expands STATEMENT to RTL, and there make new DATA.
void branch_to_report(gimple *statement, const Arithmetic &operation, tree &data) {
  bool negates = operation.code == MINUS_EXPR && integer_zerop(operation.first);
  tree first = negates ? operation.second : operation.first;
  tree report = ubsan_build_overflow_builtin(negates ? NEGATE_EXPR : operation.code,
                                             gimple_location(statement), TREE_TYPE(first), first,
                                             negates ? NULL_TREE : operation.second, &data);
  // GCC's ranges assume that nothing has overflowed so far, and the built-in's test would use them.
  Arithmetic tested = operation;
  for (tree *operand : {&tested.first, &tested.second})
    if (TREE_CODE(*operand) == SSA_NAME)
      *operand = conceal(*operand, statement);
  basic_block afterwards;
  Code code = Code::before(statement, afterwards);
  Code failure(code.new_label());
  tree result = jump_on_overflow(code, tested, failure.block());
  code.jump(afterwards);
  std::vector<tree> arguments;
  arguments.reserve(call_expr_nargs(report));
  for (int i = 0; i < call_expr_nargs(report); i++)
    arguments.push_back(CALL_EXPR_ARG(report, i));
  failure.call(get_callee_fndecl(report), arguments);
  gimple_set_location(last_statement(failure.block()), gimple_location(statement));
  failure.jump(afterwards);
  gimple_stmt_iterator it = gsi_for_stmt(statement);
  gsi_replace(&it, gimple_build_assign(gimple_get_lhs(statement), result), true);
}

void share_data(gimple *report, tree &data) {
  tree own = gimple_call_arg(report, 0);
  if (TREE_CODE(own) != ADDR_EXPR)
    return;
  data = data ? data : TREE_OPERAND(own, 0);
  gimple_call_set_arg(report, 0, build_fold_addr_expr(data));
}

} // namespace

RepeatedReports::RepeatedReports(function *fun)
    : fun_(fun), originals_(count_recovering_checks(fun)) {}

void RepeatedReports::note_copies() const {
  for (auto [site, count] : count_recovering_checks(fun_))
    if (count > 1)
      note_copy_of(site);
}

void RepeatedReports::note_unrolling(const Loop *loop) const {
  for (basic_block block : blocks_in(loop))
    for_each_statement(block, [&](gimple *statement) {
      if (const KindRule *rule = rule_for(statement))
        note_copy_of(report_site(statement, rule->kind));
    });
}

// Two checks at one site cannot be told apart, and must not silence each other.
void RepeatedReports::note_copy_of(ReportSite site) const {
  if (auto before = originals_.find(site); before != originals_.end() && before->second == 1)
    insert_for_function(copied_sites, site);
}

unsigned share_reports_of_copies(function *fun) {
  if (copied_sites.empty())
    return 0;
  std::map<ReportSite, tree> data;
  for (gimple *statement : statements_in(fun))
    if (std::optional<Kind> kind = kind_of_ubsan_handler(statement))
      if (ReportSite site = report_site(statement, *kind); copied_sites.count(site) != 0)
        share_data(statement, data[site]);
  auto is_copied = [](gimple *statement) {
    return is_gimple_call(statement) &&
           copied_sites.count(report_site(statement, Kind::overflow)) != 0;
  };
  return expand_arithmetic(fun, is_copied, [&](gimple *statement, const Arithmetic &operation) {
    branch_to_report(statement, operation, data[report_site(statement, Kind::overflow)]);
  });
}

} // namespace sidecheck
