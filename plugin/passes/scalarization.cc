// SPDX-License-Identifier: GPL-3.0-or-later
// Breaks up the local structures in which a check's verdict travels.
//
//   status = i < n ? Status{0} : Status{11};     =>    code = i < n ? 0 : 11;
//   if (status.code != 0) fail();                      if (code != 0) fail();
//
// GCC does so only after the main pass, if the function that returns the structure is inlined late.
#include "passes/prepare.h"

#include "model/cfg/blocks.h"
#include "model/checks/check.h"
#include "model/memory/dereferenceability.h"
#include "options/options.h"
#include "passes/pass.h"

namespace sidecheck {
namespace {

// Whether VALUE is, or is converted from, a field of a local structure that nothing points to.
bool is_field_of_temporary(tree value) {
  while (defining_block(value) && gimple_assign_cast_p(SSA_NAME_DEF_STMT(value)))
    value = gimple_assign_rhs1(SSA_NAME_DEF_STMT(value));
  if (!defining_block(value) || !gimple_assign_load_p(SSA_NAME_DEF_STMT(value)))
    return false;
  tree base = get_base_address(gimple_assign_rhs1(SSA_NAME_DEF_STMT(value)));
  return base && VAR_P(base) && !may_be_aliased(base) && !is_global_var(base) &&
         RECORD_OR_UNION_TYPE_P(TREE_TYPE(base));
}

bool tests_temporary_in_loop(const Check &check) {
  return check.is_branch() && loop_outer(check.block()->loop_father) &&
         is_field_of_temporary(gimple_cond_lhs(check.statement));
}

} // namespace

unsigned scalarize_verdicts(function *fun) {
  if (number_of_loops(fun) <= 1 || sanitizes_memory())
    return 0;
  Options options = options_for(fun->decl);
  if (options.mode == Mode::off)
    return 0;
  static const std::vector<opt_pass *> followers = {make_pass_sra(g), make_iterating_fre()};
  if (std::vector<Check> checks = find_checks(fun, options);
      std::any_of(checks.begin(), checks.end(), tests_temporary_in_loop))
    follow_with(followers);
  return 0;
}

} // namespace sidecheck
