// SPDX-License-Identifier: GPL-3.0-or-later
// Bounds the variables that move by no regular step: the ends of a binary search, an index that
// wraps round a ring or climbs a heap. A bound holds throughout a loop if it holds on entry, and if
// each iteration that starts within it ends within it.
#include "plan/corners.h"

namespace sidecheck {
namespace {

constexpr size_t max_hypotheses = 4;

bool is_steady_but_for(AtomId variable, const Polynomial &form, Loop *nest, Values &values) {
  return values.is_steady(form.coefficient(variable, 0), nest) &&
         values.is_steady(form.coefficient(variable), nest);
}

bool all_tests(const Guard &guard, bool (*accepts)(const Polynomial &)) {
  return guard.kind == Guard::Kind::inequality
             ? accepts(guard.form)
             : std::all_of(guard.parts.begin(), guard.parts.end(),
                           [&](const Guard &part) { return all_tests(part, accepts); });
}

} // namespace

gphi *Corners::recurrence_of(AtomId id) const {
  const Atom &atom = analysis_.values.atom(id);
  basic_block block = atom.expression ? defining_block(atom.expression) : nullptr;
  if (!block || !is_loop_header(block) || !analysis_.scope.spans(block->loop_father) ||
      (block->flags & BB_IRREDUCIBLE_LOOP) || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(atom.expression) ||
      atom.unwrapped || !atom.cases.empty())
    return nullptr;
  return dyn_cast<gphi *>(SSA_NAME_DEF_STMT(atom.expression));
}

// Of `low` and `high`, the one that the other bounds must go first: `low < high` is of no use once
// `high` is gone.
AtomId Corners::best_recurrence(const Polynomial &goal, AtomId id, const Search &search) {
  for (AtomId other : recurrence_of(id) ? goal.atoms() : Monomial())
    if (other != id && recurrence_of(other) && goal.degree_in(other) == 1)
      for (const Fact *fact : candidates(goal, {other, sign_of(goal.coefficient(other))}, search))
        if (fact->quality == Fact::Quality::sharp && fact->form.mentions(id))
          return other;
  return id;
}

Guard Corners::by_induction(const Polynomial &goal, Target target, const Search &search) {
  gphi *phi = recurrence_of(target.atom);
  if (!phi || goal.degree_in(target.atom) != 1 || search.hypotheses.size() == max_hypotheses)
    return Guard::never();
  Values &values = analysis_.values;
  Loop *nest = gimple_bb(phi)->loop_father;
  // A step may need another variable not to wrap. If it needs more, the first bound was wrong.
  for (const Hypothesis &open : search.hypotheses)
    if ((open.target.atom == target.atom && open.target.sign == target.sign) ||
        (open.nest == nest && goal.terms().size() > 1))
      return Guard::never();
  if (is_steady_but_for(target.atom, goal, nest, values))
    return ensure_throughout(goal, target, search);

  // The rest of the goal changes too, so try whether the variable moves one way only. That should
  // rest on no more than the signs and sizes of single values.
  Polynomial initial = values.value(PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(nest)));
  Guard monotone =
      ensure_throughout((Polynomial::of(target.atom) - initial) * target.sign, target, search);
  if (monotone.is_never() ||
      !all_tests(monotone, [](const Polynomial &test) { return test.terms().size() == 1; }))
    return Guard::never();
  return Guard::all_of({monotone, eliminate(goal.substituted(target.atom, initial), search)});
}

// Nothing in FORM but the target may change in its loop.
Guard Corners::ensure_throughout(const Polynomial &form, Target target, Search search) {
  gphi *phi = recurrence_of(target.atom);
  Loop *nest = gimple_bb(phi)->loop_father;
  // A hypothesis holds once its loop has been entered; on entry it would beg the question. It
  // serves a loop around its own too, since GCC makes two loops of one that has two ways back.
  auto ensure_on = [&](edge way) {
    search.facts = analysis_.prover.facts_at_end(way->src);
    search.block = way->src;
    for (const Hypothesis &open : search.hypotheses)
      if (dominated_by_p(CDI_DOMINATORS, way->src, open.nest->header) &&
          is_steady_but_for(open.target.atom, open.form, nest, analysis_.values))
        analysis_.prover.assume({{open.form}}, search.facts);
    const Polynomial &value = analysis_.values.value(PHI_ARG_DEF_FROM_EDGE(phi, way));
    return ensure_afresh(form.substituted(target.atom, value), search);
  };
  search.hypotheses.push_back({target, nest, form});
  Guard step = ensure_on(loop_latch_edge(nest));

  // A bound that the loop does not keep, as with `i *= 2`, leaves a test that a size is tiny.
  auto is_kept_by_large_sizes = [](const Polynomial &test) {
    auto is_positive = [](const Polynomial::Term &term) { return term.coefficient > 0; };
    return is_lenient(test) || (test.degree() == 1 &&
                                std::any_of(test.terms().begin(), test.terms().end(), is_positive));
  };
  if (step.is_never() || !all_tests(step, is_kept_by_large_sizes))
    return Guard::never();
  return Guard::all_of({ensure_on(loop_preheader_edge(nest)), step});
}

} // namespace sidecheck
