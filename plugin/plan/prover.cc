// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/prover.h"

#include "plan/linear.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

constexpr size_t max_check_facts = 24;
constexpr size_t max_other_facts = 48;
// How many branches before the outermost loop, or statements before a check, are looked at.
constexpr unsigned max_distant_branches = 12;
constexpr unsigned max_distant_statements = 400;
constexpr size_t max_relevant = 28;
constexpr unsigned max_resolving_steps = 32;
constexpr unsigned long omega_steps = 8000;

// The many checks of a long loop body must not push out the loop's own bounds.
void append(const Fact *fact, Facts &facts) {
  auto is_alike = [&](const Fact *other) { return other->is_from_check == fact->is_from_check; };
  if (static_cast<size_t>(std::count_if(facts.begin(), facts.end(), is_alike)) >=
      (fact->is_from_check ? max_check_facts : max_other_facts))
    facts.erase(std::find_if(facts.begin(), facts.end(), is_alike));
  facts.push_back(fact);
}

void attribute_to_check(std::vector<Fact> &facts) {
  for (Fact &fact : facts) {
    fact.quality = Fact::Quality::loose;
    fact.is_from_check = true;
  }
}

// The coefficients of the first monomial that pulls the same way in both.
std::pair<const mpz_class *, const mpz_class *> common_pull(const Polynomial &a,
                                                            const Polynomial &b) {
  for (const Polynomial::Term &left : a.terms())
    for (const Polynomial::Term &right : b.terms())
      if (left.monomial == right.monomial && sgn(left.coefficient) == sgn(right.coefficient))
        return {&left.coefficient, &right.coefficient};
  return {};
}

} // namespace

const Facts &Prover::facts_at_start(basic_block block) {
  std::vector<basic_block> chain;
  unsigned distant = 0;
  size_t ordinary = 0; // The facts of any more would be pushed out.
  basic_block top = block;
  for (; top && at_start_.count(top) == 0 && distant < max_distant_branches &&
         ordinary < max_other_facts;
       top = get_immediate_dominator(CDI_DOMINATORS, top)) {
    chain.push_back(top);
    if (edge branch = controlling_edge(top)) {
      distant += loop_depth(top->loop_father) == 0 ? 1 : 0;
      ordinary += checks_.count(final_branch(branch->src)) == 0 ? 1 : 0;
    }
  }
  if (at_start_.count(top) == 0)
    top = nullptr;
  for (auto next = chain.rbegin(); next != chain.rend(); top = *next++) {
    Facts facts = top ? facts_at_end(top) : Facts();
    if (edge branch = controlling_edge(*next))
      add_branch(branch, facts);
    at_start_[*next] = std::move(facts);
  }
  return at_start_[block];
}

Facts Prover::facts_at_end(basic_block block) {
  Facts facts = facts_at_start(block);
  add_calls(block, nullptr, facts);
  return facts;
}

Facts Prover::facts_before(gimple *statement) {
  Facts facts = facts_at_start(gimple_bb(statement));
  add_calls(gimple_bb(statement), statement, facts);
  return facts;
}

Facts Prover::facts_on(edge way) {
  Facts facts = facts_at_end(way->src);
  if (final_branch(way->src))
    add_branch(way, facts);
  return facts;
}

void Prover::add_branch(edge branch, Facts &facts) {
  std::vector<Fact> found = sidecheck::facts_on(branch, values_);
  if (checks_.count(final_branch(branch->src)) != 0)
    attribute_to_check(found);
  assume(std::move(found), facts);
}

// A sanitizer's call that ends the process on failure is as good as a branch.
void Prover::add_calls(basic_block block, gimple *end, Facts &facts) {
  if (!(flag_sanitize & SANITIZE_UNDEFINED))
    return;
  gimple_stmt_iterator it = end ? gsi_for_stmt(end) : gsi_last_nondebug_bb(block);
  if (end)
    gsi_prev_nondebug(&it);
  std::vector<const Check *> calls;
  for (unsigned n = 0; !gsi_end_p(it) && n < max_distant_statements; gsi_prev_nondebug(&it), n++)
    if (auto found = is_gimple_call(gsi_stmt(it)) ? checks_.find(gsi_stmt(it)) : checks_.end();
        found != checks_.end() && found->second.outcome == Outcome::ends_process &&
        found->second.is_like_branch() && calls.size() < max_check_facts)
      calls.push_back(&found->second);
  for (auto call = calls.rbegin(); call != calls.rend(); ++call) {
    auto [entry, is_new] = of_call_.try_emplace((*call)->statement);
    if (!is_new) {
      for (const Fact *fact : entry->second)
        append(fact, facts);
      continue;
    }
    std::vector<Comparison> passed = passing_comparisons(**call);
    std::vector<Fact> found =
        passed.empty() ? std::vector<Fact>() : facts_of(passed.front(), values_);
    attribute_to_check(found);
    size_t first = storage_.size();
    assume(std::move(found), facts);
    for (size_t i = first; i < storage_.size(); i++)
      entry->second.push_back(&storage_[i]);
  }
}

void Prover::assume(std::vector<Fact> new_facts, Facts &facts) {
  for (Fact &fact : new_facts) {
    erase_if(fact.preconditions, [&](Precondition &precondition) {
      // A precondition about a loop's entry speaks of all its iterations, so facts of this one are
      // no help. Those of the entry are known by now, unless it is very far back.
      static const Facts none;
      auto entry = at_start_.find(precondition.where);
      const Facts &usable = !precondition.where        ? facts
                            : entry != at_start_.end() ? entry->second
                                                       : none;
      precondition.form = resolve(precondition.form, usable);
      return precondition.modulus != 0 ? precondition.form.is_multiple_of(precondition.modulus)
                                       : is_obvious(precondition.form, usable);
    });
    if (std::any_of(fact.preconditions.begin(), fact.preconditions.end(),
                    [&](const Precondition &precondition) {
                      return values_.bounds(precondition.form).high < 0;
                    }))
      continue;
    fact.form = resolve(fact.form, facts).tightened();
    auto repeats = [&](const Fact *known) {
      return known->preconditions.empty() && known->form == fact.form &&
             (fact.is_from_check || !known->is_from_check);
    };
    if (!fact.form.is_constant() && std::none_of(facts.begin(), facts.end(), repeats))
      append(&storage_.emplace_back(std::move(fact)), facts);
  }
}

Polynomial Prover::resolve(const Polynomial &form, const Facts &facts) const {
  unsigned steps = max_resolving_steps;
  return resolve(form, facts, steps);
}

// In a chain of sums, each of which uses the two before it, the paths multiply.
Polynomial Prover::resolve(const Polynomial &form, const Facts &facts, unsigned &steps) const {
  if (steps == 0)
    return form;
  steps--;
  Polynomial result = form;
  for (AtomId id : form.atoms()) {
    const Atom &atom = values_.atom(id);
    if (!atom.unwrapped)
      continue;
    Polynomial unwrapped = resolve(*atom.unwrapped, facts, steps);
    Interval range = range_of_type(TREE_TYPE(atom.expression));
    if (is_obvious(unwrapped - range.low, facts) && is_obvious(range.high - unwrapped, facts))
      result = result.substituted(id, unwrapped);
  }
  return result;
}

// FORM is a multiple of FACT plus something that cannot be negative.
bool Prover::follows(const Polynomial &form, const Polynomial &fact) const {
  auto [in_form, in_fact] = common_pull(form, fact);
  if (!in_form)
    return false;
  if (*in_form == *in_fact)
    return values_.bounds(form - fact).low >= 0;
  mpz_class scale = abs(*in_fact);
  return values_.bounds(form * scale - fact * mpz_class(abs(*in_form))).low > -scale;
}

bool Prover::is_obvious(const Polynomial &form, const Facts &facts) const {
  Interval range = values_.bounds(form);
  if (range.low >= 0 || range.high < 0)
    return range.low >= 0;
  for (auto fact = facts.rbegin(); fact != facts.rend(); ++fact)
    if ((*fact)->preconditions.empty() && follows(form, (*fact)->form))
      return true;
  for (AtomId id : form.atoms())
    for (const Fact &fact : values_.atom(id).facts)
      if (fact.preconditions.empty() && follows(form, fact.form))
        return true;
  return false;
}

bool Prover::is_discharged(const Fact &fact, const Facts &facts) const {
  return std::all_of(
      fact.preconditions.begin(), fact.preconditions.end(), [&](const Precondition &precondition) {
        return !precondition.where && is_obvious(resolve(precondition.form, facts), facts);
      });
}

// The usable facts that can raise FORM's lower bound: each one that pulls the same way on one of
// its monomials, and in turn those that can cancel what such a fact brings in.
std::vector<Polynomial> Prover::relevant(const Polynomial &form, const Facts &facts) const {
  Facts candidates(facts.rbegin(), facts.rend());
  Monomial seen;
  auto add_definitions = [&](const Polynomial &mentioned) {
    for (AtomId id : mentioned.atoms())
      if (seen.find(id) == Monomial::npos) {
        seen += id;
        for (const Fact &fact : values_.atom(id).facts)
          candidates.push_back(&fact);
      }
  };
  add_definitions(form);
  for (const Fact *fact : facts)
    add_definitions(fact->form);

  std::vector<Polynomial> chosen;
  for (size_t next = 0; next <= chosen.size(); next++) {
    Polynomial wanted = next == 0 ? form : -chosen[next - 1];
    for (size_t i = 0; i < candidates.size() && chosen.size() < max_relevant; i++) {
      if (!candidates[i] || !common_pull(wanted, candidates[i]->form).first)
        continue;
      const Fact *fact = std::exchange(candidates[i], nullptr);
      if (is_discharged(*fact, facts))
        add_definitions(chosen.emplace_back(fact->form));
    }
  }
  return chosen;
}

bool Prover::proves(const Polynomial &form, const Facts &facts) {
  counters_.queries++;
  Polynomial goal = resolve(form, facts).tightened();
  bool obvious = is_obvious(goal, facts);
  std::vector<Polynomial> premises = obvious ? std::vector<Polynomial>() : relevant(goal, facts);
  // A 64-bit unknown that nothing bounds can always break the goal.
  auto is_free = [&](const Polynomial::Term &term) {
    Polynomial alone = Polynomial::of(term);
    return values_.bounds(alone).low + goal.constant() < -power_of_two(30) &&
           std::none_of(premises.begin(), premises.end(), [&](const Polynomial &premise) {
             return common_pull(alone, premise).first != nullptr;
           });
  };
  if (premises.empty() || std::any_of(goal.terms().begin(), goal.terms().end(), is_free)) {
    counters_.by_filter++;
    return obvious;
  }

  Linearizer linear;
  omega::System counterexample(0);
  counterexample.add_inequality(linear.form_of(-goal - 1));
  for (const Polynomial &premise : premises)
    counterexample.add_inequality(linear.form_of(premise));
  for (const omega::Form &bound : linear.range_constraints(values_))
    counterexample.add_inequality(bound);
  omega::Budget budget(omega_steps);
  omega::Answer answer = counterexample.satisfiable(budget);
  (answer == omega::Answer::gave_up ? counters_.budgets_exhausted : counters_.by_omega)++;
  return answer == omega::Answer::no;
}

bool Prover::proves(const Condition &condition, const Facts &facts) {
  const std::vector<Condition> &parts = condition.parts;
  switch (condition.kind) {
  case Condition::Kind::inequality:
    return proves(condition.form, facts);
  case Condition::Kind::multiple:
    return condition.form.is_multiple_of(condition.modulus);
  case Condition::Kind::all:
    return std::all_of(parts.begin(), parts.end(),
                       [&](const Condition &part) { return proves(part, facts); });
  case Condition::Kind::any: {
    Facts otherwise = facts;
    for (const Condition &part : parts) {
      if (proves(part, otherwise))
        return true;
      if (part.kind == Condition::Kind::inequality)
        assume({{-part.form - 1}}, otherwise);
    }
    return false;
  }
  case Condition::Kind::unknown:
    break;
  }
  return false;
}

} // namespace sidecheck
