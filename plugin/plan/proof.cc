// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/proof.h"

#include "model/memory/lifetimes.h"
#include "support/containers.h"

namespace sidecheck {

namespace {

// The variable within which BYTES lie whenever STATEMENT runs, if only its scope can poison it.
tree variable_around(const ShadowedBytes &bytes, gimple *statement, Values &values,
                     Prover &prover) {
  Polynomial address = values.congruent(bytes.address);
  for (AtomId id : address.atoms()) {
    tree base = values.atom(id).expression;
    tree variable = base && TREE_CODE(base) == ADDR_EXPR ? TREE_OPERAND(base, 0) : NULL_TREE;
    if (!variable || !VAR_P(variable) || !tree_fits_shwi_p(DECL_SIZE_UNIT(variable)) ||
        !tree_fits_shwi_p(bytes.size) || !is_poisoned_only_by_scope(variable))
      continue;
    Polynomial offset = address - Polynomial::of(id);
    mpz_class last = tree_to_shwi(DECL_SIZE_UNIT(variable)) - tree_to_shwi(bytes.size);
    Facts facts = offset.is_constant() ? Facts() : prover.facts_before(statement);
    if (prover.proves(offset, facts) && prover.proves(last - offset, facts))
      return variable;
  }
  return NULL_TREE;
}

} // namespace

std::vector<Check> provable_checks(const Snapshot &snapshot) {
  Values values(snapshot.layout);
  Prover prover(values, snapshot.checks, snapshot.statistics.proofs);
  std::vector<Check> proved;
  std::unordered_map<const gimple *, tree> accessed; // The variables that must be in scope.
  for (const Check &check : snapshot.open_checks) {
    if (check.rule && check.rule->passes_if_clean) {
      if (tree variable = variable_around(check.rule->passes_if_clean(check.statement),
                                          check.statement, values, prover)) {
        accessed[check.statement] = variable;
        proved.push_back(check);
      }
      continue;
    }
    if (!has_condition(check))
      continue;
    Facts facts = prover.facts_before(check.statement);
    Tests needed = passing_comparisons(check);
    if (std::all_of(needed.begin(), needed.end(), [&](const Comparison &comparison) {
          return prover.proves(condition_of(comparison, values), facts);
        }))
      proved.push_back(check);
  }
  if (accessed.empty())
    return proved;
  std::unordered_set<const gimple *> out_of_scope;
  Lifetimes(cfun).walk([&](gimple *statement, const Lifetimes::HasEnded &has_ended) {
    if (auto found = accessed.find(statement); found != accessed.end() && has_ended(found->second))
      out_of_scope.insert(statement);
  });
  erase_if(proved, [&](const Check &check) { return out_of_scope.count(check.statement) != 0; });
  return proved;
}

} // namespace sidecheck
