// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/corners.h"

#include "model/values/arithmetic.h"
#include "model/values/induction.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

constexpr unsigned steps_per_goal = 400;
constexpr unsigned max_depth = 24;
constexpr size_t max_alternatives = 3;
constexpr size_t max_degree = 4;

// A test for null, or for a pointer that wraps around.
bool is_about_address(const Comparison &test) {
  tree value = is_widened_arithmetic(test.left) ? TREE_OPERAND(test.left, 0) : test.left;
  while (CONVERT_EXPR_P(value))
    value = TREE_OPERAND(value, 0);
  return POINTER_TYPE_P(TREE_TYPE(value)) && integer_zerop(test.right);
}

// The integer by which DIVIDEND is a multiple of DIVISOR, or else zero.
mpz_class whole_ratio(const Polynomial &dividend, const Polynomial &divisor) {
  auto leading = [](const Polynomial &form) {
    return form.is_constant() ? form.constant() : form.terms().front().coefficient;
  };
  mpz_class ratio = leading(dividend) / leading(divisor);
  return divisor * ratio == dividend ? ratio : 0;
}

const mpz_class typical_address = power_of_two(40);

// What FORM comes to if sizes and indices are small, and addresses are high.
mpz_class typical_value(const Polynomial &form, const Values &values) {
  mpz_class sum = form.constant();
  for (const Polynomial::Term &term : form.terms()) {
    mpz_class product = term.coefficient;
    for (AtomId id : term.monomial)
      if (const Atom &atom = values.atom(id); atom.expression)
        product *=
            POINTER_TYPE_P(TREE_TYPE(atom.expression)) && POINTER_SIZE == 64 ? typical_address : 4;
      else if (atom.divisor.is_constant() && atom.divisor != 0)
        product *= typical_value(atom.dividend, values) / atom.divisor.constant() + 4;
    sum += product;
  }
  return sum;
}

} // namespace

Corners::Search Corners::start(gimple *statement, unsigned position) {
  position_ = position;
  steps_left_ = steps_per_goal;
  blame_ = {};
  safety_.clear();
  return {analysis_.prover.facts_before(statement), gimple_bb(statement)};
}

Guard Corners::ensure(const Condition &condition, gimple *statement) {
  Search search = start(statement, Layout::position(statement));
  // An address is far from null, so a rough idea of the offset is enough.
  search.any_bound = search.is_about_address =
      condition.source && is_about_address(*condition.source);
  return ensure(condition, search);
}

Guard Corners::ensure_somehow(const Polynomial &form, gimple *statement, unsigned position) {
  Search search = start(statement, position);
  search.any_bound = true;
  return ensure_afresh(form, search);
}

AtomId Corners::defer(const Polynomial &form, gimple *statement) {
  deferred_ = {analysis_.values.unknown(), form, statement};
  return deferred_->stand_in;
}

Guard Corners::ensure(const Condition &condition, const Search &search) {
  // Inequalities do better below, where others may make them needless.
  bool is_inequalities = condition.kind == Condition::Kind::inequality ||
                         condition.kind == Condition::Kind::multiple ||
                         (condition.kind == Condition::Kind::all && !condition.parts.empty() &&
                          condition.parts.front().source);
  if (const auto &source = condition.source; source && !is_inequalities)
    if (auto left = to_compute(source->left), right = to_compute(source->right); left && right)
      return Guard::all_of({Guard::of(*left), Guard::of(*right), Guard::of(*source)});

  std::vector<Guard> parts;
  switch (condition.kind) {
  case Condition::Kind::inequality:
    return ensure_afresh(condition.form, search);
  case Condition::Kind::multiple:
    return ensure_multiple(condition.form, condition.modulus);
  case Condition::Kind::all:
    for (const Condition &part : condition.parts)
      if (parts.emplace_back(ensure(part, search)).is_never())
        break;
    return Guard::all_of(std::move(parts));
  case Condition::Kind::any:
    // One part need hold only where the others do not.
    for (const Condition &part : condition.parts) {
      Search otherwise = search;
      for (const Condition &other : condition.parts)
        if (&other != &part && other.kind == Condition::Kind::inequality)
          analysis_.prover.assume({{-other.form - 1}}, otherwise.facts);
      parts.push_back(ensure(part, otherwise));
    }
    return Guard::any_of(std::move(parts));
  case Condition::Kind::unknown:
    break;
  }
  if (condition.source && !blame_.obstacle.store)
    for (tree operand : {condition.source->left, condition.source->right})
      if (Scope::Obstacle obstacle = analysis_.scope.why_variant(operand))
        blame_.obstacle = obstacle;
  return Guard::never();
}

Guard Corners::ensure_afresh(const Polynomial &form, Search search) {
  Polynomial goal = analysis_.prover.resolve(form, search.facts);
  search.eliminated.clear();
  search.any_bound |= is_lenient(goal);
  return eliminate(goal, search);
}

Guard Corners::ensure(const Precondition &precondition, const Fact &fact, Search search) {
  search.in_use.push_back(&fact);
  search.depth++;
  if (precondition.where) {
    search.facts = analysis_.prover.facts_at_end(precondition.where);
    search.block = precondition.where;
  }
  if (precondition.modulus == 0)
    return ensure_afresh(precondition.form, search);
  if (next_atom(precondition.form))
    return Guard::never();
  Polynomial whole =
      Polynomial::of(analysis_.values.quotient(precondition.form, precondition.modulus));
  return test(whole * precondition.modulus - precondition.form);
}

// A pointer that is one of several, as std::max returns it, is aligned if each of them is.
Guard Corners::ensure_multiple(const Polynomial &form, const mpz_class &modulus) {
  Polynomial rest = form.reduced(mpz_sizeinbase(modulus.get_mpz_t(), 2) - 1);
  std::optional<AtomId> id = next_atom(rest);
  if (!id)
    return Guard::all_of({computing(rest), Guard::multiple(rest, modulus)});
  const Atom &atom = analysis_.values.atom(*id);
  // Each row of an image is aligned if the first one and the pitch are.
  if (atom.counted && rest.degree_in(*id) == 1) {
    Guard step = ensure_multiple(rest.coefficient(*id), modulus);
    return step.is_never()
               ? step
               : Guard::all_of({ensure_multiple(rest.coefficient(*id, 0), modulus), step});
  }
  std::vector<Polynomial> values;
  if (atom.unwrapped && range_of_type(TREE_TYPE(atom.expression)).high >= modulus)
    values.push_back(*atom.unwrapped);
  for (const Case &one : atom.cases)
    values.push_back(one.value);
  if (values.empty() || steps_left_ == 0) {
    note_failure(*id);
    return Guard::never();
  }
  steps_left_--;
  std::vector<Guard> parts;
  for (const Polynomial &value : values)
    if (parts.emplace_back(ensure_multiple(rest.substituted(*id, value), modulus)).is_never())
      break;
  return Guard::all_of(std::move(parts));
}

Guard Corners::eliminate(const Polynomial &form, const Search &search) {
  Polynomial goal = form.tightened();
  if (analysis_.prover.is_obvious(goal, search.facts))
    return Guard::always();
  if (Polynomial rough = without_small_terms(goal); rough != goal)
    return eliminate(rough, search);
  if (analysis_.values.bounds(goal).high < 0 || goal.degree() > max_degree)
    return Guard::never();
  std::optional<AtomId> id = next_atom(goal);
  if (!id && deferred_ && goal.mentions(deferred_->stand_in)) {
    gimple *statement = deferred_->statement;
    return ensure_afresh(goal.substituted(deferred_->stand_in, deferred_->form),
                         {analysis_.prover.facts_before(statement), gimple_bb(statement), true});
  }
  if (!id) {
    Guard guard = test(goal);
    bool is_hopeless = false;
    guard.for_each_test([&](const Guard &part) {
      is_hopeless |= search.any_bound && search.depth > 0 && part.kind == Guard::Kind::inequality &&
                     is_implausible(part.form);
    });
    return is_hopeless ? Guard::never() : guard;
  }
  if (steps_left_ == 0 || search.depth > max_depth) {
    blame_.ran_out = true;
    return Guard::never();
  }
  steps_left_--;
  id = best_recurrence(goal, *id, search);
  if (std::optional<Polynomial> bounded = by_magnitudes(goal, *id)) {
    Search inner = search;
    inner.depth++;
    return eliminate(*bounded, inner);
  }

  // Each power of the atom must pull the same way. Only a counter is sure not to be negative.
  size_t degree = goal.degree_in(*id);
  if (degree > 1 && analysis_.values.atom(*id).role != Atom::Role::counter)
    return Guard::never();
  Target target{*id, sign_of(goal.coefficient(*id, degree))};
  Search inner = search;
  inner.eliminated += *id;
  inner.depth++;
  std::vector<Guard> parts;
  for (size_t power = 1; power <= degree; power++)
    if (Polynomial factor = goal.coefficient(*id, power) * target.sign;
        !factor.is_constant() || factor.constant() < 0)
      if (parts.emplace_back(ensure_afresh(factor, inner)).is_never())
        return Guard::never();
  if (parts.emplace_back(by_bounds(goal, target, inner)).is_never())
    note_failure(*id);
  return Guard::all_of(std::move(parts));
}

Guard Corners::by_bounds(const Polynomial &goal, Target target, const Search &search) {
  std::vector<Guard> found;
  auto is_enough = [&](Guard guard) {
    if (guard.is_never())
      return false;
    bool is_always = guard.is_always();
    found.push_back(std::move(guard));
    return is_always || search.any_bound || limit_ || found.size() == max_alternatives;
  };
  auto moves_with_loop = [&](const Polynomial &form) {
    Monomial ids = form.atoms();
    return std::any_of(ids.begin(), ids.end(),
                       [&](AtomId id) { return analysis_.values.atom(id).counted; });
  };
  Facts facts = candidates(goal, target, search);
  // A long sum of wide steps may well be bounded by more than it reaches. Strips do better.
  const Atom &atom = analysis_.values.atom(target.atom);
  if (atom.role == Atom::Role::tally && is_lenient(goal) && goal.constant() < power_of_two(32) &&
      bound_kind_ == BoundKind::tight && atom.step.high - atom.step.low > small_step) {
    HOST_WIDE_INT trips = get_max_loop_iterations_int(atom.counted);
    if (trips < 0 || (atom.step.high - atom.step.low) * trips > goal.constant())
      return Guard::never();
  }
  // A table for a byte of data covers the byte, not the sum that was cut down to it.
  if (limit_ && atom.unwrapped && atom.range.high <= UCHAR_MAX && !moves_with_loop(*atom.unwrapped))
    return if_welcome(by_range(goal, target, search), search);
  for (const Fact *fact : facts)
    if (fact->quality == Fact::Quality::sharp && is_enough(by_fact(goal, target, *fact, search)))
      return Guard::any_of(std::move(found));

  bool has_own_bound = std::any_of(atom.facts.begin(), atom.facts.end(),
                                   [&](const Fact &fact) { return has(facts, &fact); });
  if (!atom.cases.empty() && !has_own_bound)
    is_enough(by_cases(goal, target.atom, search));
  if (found.empty() && atom.role == Atom::Role::counter && target.sign < 0)
    is_enough(by_previous_iteration(goal, target.atom, search));
  for (const Fact *fact : facts)
    if (found.empty() && fact->quality == Fact::Quality::second)
      is_enough(by_fact(goal, target, *fact, search));
  if (found.empty())
    is_enough(by_induction(goal, target, search));
  for (const Fact *fact : facts)
    if (found.empty() && fact->quality == Fact::Quality::loose)
      is_enough(if_welcome(by_fact(goal, target, *fact, search), search));
  if (found.empty())
    is_enough(if_welcome(by_range(goal, target, search), search));
  return Guard::any_of(std::move(found));
}

// The facts that bound the target on the side that matters, nearest first.
Facts Corners::candidates(const Polynomial &goal, Target target, const Search &search) const {
  Facts found;
  auto consider = [&](const Fact *fact) {
    const Polynomial &form = fact->form;
    if (form.degree_in(target.atom) == 1 && sign_of(form.coefficient(target.atom)) == target.sign &&
        !has(search.in_use, fact) &&
        std::none_of(search.eliminated.begin(), search.eliminated.end(),
                     [&](AtomId id) { return id != target.atom && form.mentions(id); }))
      found.push_back(fact);
  };
  Monomial seen;
  auto consider_definitions = [&](const Monomial &ids) {
    for (AtomId id : ids)
      if (seen.find(id) == Monomial::npos) {
        seen += id;
        for (const Fact &fact : analysis_.values.atom(id).facts)
          consider(&fact);
      }
  };
  consider_definitions(Monomial(1, target.atom));
  std::for_each(search.facts.rbegin(), search.facts.rend(), consider);
  consider_definitions(goal.atoms());
  for (const Fact *fact : search.facts)
    if (fact->quality == Fact::Quality::sharp)
      consider_definitions(fact->form.atoms());
  // Of two bounds that differ by a constant, the tighter takes the other's turn.
  for (auto first = found.begin(); first != found.end(); ++first)
    for (auto later = first + 1; later != found.end(); ++later)
      if ((*later)->quality == (*first)->quality && (*later)->preconditions.empty())
        if (Polynomial slack = (*first)->form - (*later)->form;
            slack.is_constant() && slack.constant() > 0)
          std::iter_swap(first, later);
  return found;
}

// With the goal `c*x + ... >= 0` and the fact `a*x + ... >= 0`, where a and c have one sign,
// |a|*(goal + 1) > |c|*fact does not mention x, and implies the goal. It is exact where either
// factor is one. Otherwise the guard divides, if it can, to find x's last value.
Guard Corners::by_fact(const Polynomial &goal, Target target, const Fact &fact,
                       const Search &search) {
  const AtomId x = target.atom;
  Polynomial bound = analysis_.prover.resolve(fact.form.coefficient(x, 0), search.facts);
  Polynomial a = fact.form.coefficient(x) * target.sign, c = goal.coefficient(x) * target.sign;
  if (bound.mentions(x))
    return Guard::never();
  Polynomial rest = goal.coefficient(x, 0), next;
  bool is_linear = goal.degree_in(x) == 1, needs_positive = a != 1;
  if (a == 1) {
    next = goal.substituted(x, bound * -target.sign);
    // A power rises only from zero up.
    if (!is_linear && target.sign > 0 && bound != 0)
      return Guard::never();
  } else if (mpz_class ratio = is_linear ? whole_ratio(c, a) : 0;
             (ratio == 1 || (ratio > 1 && search.any_bound)) &&
             (next_atom(bound) || next_atom(a))) {
    next = rest - bound * ratio;
    needs_positive = false;
  } else if (c != 1 && !next_atom(bound) && !next_atom(a) && (is_linear || target.sign < 0)) {
    next = goal.substituted(x, Polynomial::of(analysis_.values.quotient(bound, a)) * -target.sign);
  } else if (is_linear) {
    next = a * (rest + 1) - c * bound - 1;
  } else {
    return Guard::never();
  }

  Guard main = eliminate(next, search);
  std::vector<Precondition> preconditions = fact.preconditions;
  if (needs_positive)
    preconditions.push_back({a - 1});
  std::vector<Guard> parts;
  for (const Precondition &precondition : preconditions)
    if (main.is_never() || parts.emplace_back(ensure(precondition, fact, search)).is_never())
      return Guard::never();
  parts.push_back(std::move(main));
  return Guard::all_of(std::move(parts));
}

// In a strip, takes the worst that the terms with a datum, or a sum or product of data, can be.
std::optional<Polynomial> Corners::by_magnitudes(const Polynomial &goal, AtomId id) {
  Values &values = analysis_.values;
  const Atom &atom = values.atom(id);
  Polynomial factor = goal.coefficient(id), rest = goal.coefficient(id, 0);
  bool is_linear = goal.degree_in(id) == 1 && factor.is_constant();
  if (!uses_magnitudes_ || limit_)
    return std::nullopt;
  if (is_linear && factor.constant() > 0 && atom.range.low == 0 &&
      (atom.extremes || !atom.addends.empty()))
    return rest;
  if (is_linear && factor.constant() > 0 && atom.extremes)
    return rest - factor * Polynomial::of(atom.extremes->deficit);
  // A scan may overstate a magnitude up to the next power of two, so it cannot test an index.
  const mpz_class &slack = goal.constant();
  bool has_room = is_lenient(goal) ||
                  (slack > 0 && (slack & (slack + 1)) == 0 && rest.degree() == 0) || slack >= 32767;
  if (!has_room || (!atom.extremes && atom.addends.empty() && (is_linear || atom.counted)))
    return std::nullopt;
  // Even bytes need their scan where their whole range is too wide, as for a Boolean.
  if (is_linear && atom.extremes && rest.degree() == 0)
    return rest + factor * Polynomial::of(atom.extremes->magnitude);
  auto worst = values.magnitude(goal - rest, [this](AtomId other) { return is_available(other); });
  return worst ? std::optional(rest - *worst) : std::nullopt;
}

Guard Corners::by_cases(const Polynomial &goal, AtomId id, const Search &search) {
  std::vector<Guard> parts;
  for (const Case &one : analysis_.values.atom(id).cases) {
    Search inner = search;
    if (one.incoming)
      for (const Fact *fact : analysis_.prover.facts_on(one.incoming))
        if (!has(inner.facts, fact))
          inner.facts.push_back(fact);
    analysis_.prover.assume(one.facts, inner.facts);
    Polynomial next = goal.substituted(id, analysis_.prover.resolve(one.value, inner.facts));
    if (parts.emplace_back(eliminate(next, inner)).is_never())
      break;
  }
  return Guard::all_of(std::move(parts));
}

// In `do ... while (test)`, an iteration is the first or follows one that passed the test.
Guard Corners::by_previous_iteration(const Polynomial &goal, AtomId counter, const Search &search) {
  Values &values = analysis_.values;
  Loop *nest = values.atom(counter).counted;
  Facts before = analysis_.prover.facts_at_end(loop_preheader_edge(nest)->src);
  for (basic_block block = nest->latch;
       block != nest->header && !dominated_by_p(CDI_DOMINATORS, search.block, block);
       block = get_immediate_dominator(CDI_DOMINATORS, block)) {
    edge stays = controlling_edge(block);
    if (!stays || stays->src->loop_father != nest ||
        analysis_.snapshot.is_check(final_branch(stays->src)))
      continue;
    for (Fact &fact : facts_on(stays, values)) {
      Polynomial form = analysis_.prover.resolve(fact.form, before);
      if (form.degree_in(counter) != 1 || sign_of(form.coefficient(counter)) > 0 ||
          !values.is_steady(form.coefficient(counter, 0), nest) ||
          !values.is_steady(form.coefficient(counter), nest) ||
          !std::all_of(fact.preconditions.begin(), fact.preconditions.end(),
                       [](const Precondition &precondition) { return precondition.where; }))
        continue;
      fact.form = form.substituted(counter, Polynomial::of(counter) - 1);
      Guard later = by_fact(goal, {counter, -1}, fact, search);
      if (!later.is_never())
        return Guard::all_of({eliminate(goal.coefficient(counter, 0), search), later});
    }
  }
  return Guard::never();
}

Guard Corners::by_range(const Polynomial &goal, Target target, const Search &search) {
  const Interval &range = analysis_.values.atom(target.atom).range;
  const mpz_class &end = target.sign > 0 ? range.low : range.high;
  Polynomial next = goal.substituted(target.atom, end);
  bool is_small = abs(end) <= 1024;
  // All the memory of a position-independent 64-bit program lies higher than an `int` reaches,
  // unless it runs under an emulator.
  is_small |=
      search.is_about_address && flag_pic && POINTER_SIZE == 64 && abs(end) <= power_of_two(32);
  if (!is_small && !(search.any_bound && is_lenient(next)))
    return Guard::never();
  return eliminate(next, search);
}

// A lenient goal can spare the worst that its small terms may be, such as products of bytes. Beside
// 64 bits a count of iterations is small too: the checked loop would need weeks to reach 2^52.
Polynomial Corners::without_small_terms(const Polynomial &goal) const {
  if (!is_lenient(goal))
    return goal;
  static const Interval reachable_counts{0, power_of_two(52)};
  auto range_of = [this](AtomId id) -> const Interval & {
    const Atom &atom = analysis_.values.atom(id);
    return atom.role == Atom::Role::counter ? reachable_counts : atom.range;
  };
  Polynomial rough = goal;
  for (const Polynomial::Term &term : goal.terms())
    if (Interval range = Polynomial::of(term).bounds(range_of);
        64 * (range.high - range.low) <= goal.constant() && 64 * -range.low <= goal.constant())
      rough = rough - Polynomial::of(term) + range.low;
  return rough;
}

// A rough bound on one factor may leave no room for another, as in `n <= 1`. Real sizes and
// addresses would fail such a test every time, and take the rest of its guard with them.
bool Corners::is_implausible(const Polynomial &goal) const {
  bool compares_values =
      std::any_of(goal.terms().begin(), goal.terms().end(),
                  [](const Polynomial::Term &term) { return term.coefficient > 0; });
  return typical_value(goal, analysis_.values) <
         (compares_values ? -typical_address / 1024 : mpz_class(0));
}

// A loose bound is worth trying where it compares sizes, such as those of two arrays that one index
// serves. It is not where it brings in the variable of an outer loop, or a remainder.
Guard Corners::if_welcome(Guard guard, const Search &search) const {
  if (guard.is_always() || search.any_bound)
    return guard;
  auto is_size = [&](AtomId id) {
    tree value = analysis_.values.atom(id).expression;
    basic_block block = value ? defining_block(value) : nullptr;
    return id == limit_ ||
           (value && !(block && is_loop_header(block) && is_a<gphi *>(SSA_NAME_DEF_STMT(value))));
  };
  std::function<bool(const Guard &)> compares_sizes = [&](const Guard &part) {
    Monomial ids = part.form.atoms();
    return std::all_of(ids.begin(), ids.end(), is_size) &&
           std::all_of(part.parts.begin(), part.parts.end(), compares_sizes);
  };
  return bound_kind_ == BoundKind::loose && compares_sizes(guard) ? guard : Guard::never();
}

// The sign that FORM has, or else is likely to: sizes and strides are positive.
int Corners::sign_of(const Polynomial &form) const {
  if (form.is_constant())
    return sgn(form.constant());
  Interval range = analysis_.values.bounds(form);
  return range.low >= 0 ? 1 : range.high <= 0 ? -1 : sgn(form.terms().front().coefficient);
}

std::optional<AtomId> Corners::next_atom(const Polynomial &goal) {
  auto rank = [&](AtomId id) {
    const Atom &atom = analysis_.values.atom(id);
    return std::tuple(atom.depth, atom.role == Atom::Role::value, atom.role == Atom::Role::tally,
                      id);
  };
  std::optional<AtomId> innermost;
  for (AtomId id : goal.atoms())
    if (!is_available(id) && (!innermost || rank(id) > rank(*innermost)))
      innermost = id;
  return innermost;
}

bool Corners::is_available(AtomId id) {
  const Atom &atom = analysis_.values.atom(id);
  if (!atom.expression)
    return !atom.counted;
  if (unwraps_all_ && atom.unwrapped && atom.depth >= loop_depth(analysis_.scope.nest()))
    return false;
  return to_compute(atom.expression).has_value();
}

// A guard is assembled in program order, so that what it reads is safe because of what it has
// tested so far. What comes later in the loop, such as a step, it may read only if that is safe
// anyway.
std::optional<Tests> Corners::to_compute(tree value) {
  auto [entry, is_new] = safety_.try_emplace(value);
  Scope &scope = analysis_.scope;
  if (!is_new || !scope.is_invariant(value))
    return entry->second;
  tree name = TREE_CODE(value) == SAVE_EXPR ? TREE_OPERAND(value, 0) : value;
  if (!scope.contains(defining_block(name)) ||
      Layout::position(SSA_NAME_DEF_STMT(name)) < position_)
    return entry->second = analysis_.anticipation.to_compute(value);
  if (scope.is_steady(value) && analysis_.anticipation.is_harmless(value))
    entry->second = Tests();
  return entry->second;
}

Guard Corners::computing(const Polynomial &form) {
  std::vector<Guard> parts;
  for (AtomId id : form.atoms()) {
    const Atom &atom = analysis_.values.atom(id);
    if (atom.expression) {
      parts.push_back(Guard::of(*to_compute(atom.expression)));
      continue;
    }
    for (const Polynomial *operand : {&atom.dividend, &atom.divisor}) {
      parts.push_back(computing(*operand));
      parts.push_back(Guard::fits(*operand, analysis_.values));
    }
  }
  return Guard::all_of(std::move(parts));
}

Guard Corners::test(const Polynomial &goal) {
  if (limit_ && goal.mentions(*limit_))
    return offer_candidate(goal);
  Guard inequality = Guard::not_negative(goal.tightened(), analysis_.values);
  if (inequality.is_always())
    return inequality;
  return Guard::all_of({computing(goal), std::move(inequality)});
}

// A store in the way tells the user most, then a load.
void Corners::note_failure(AtomId id) {
  tree expression = analysis_.values.atom(id).expression;
  if (!expression || blame_.obstacle.store)
    return;
  Scope::Obstacle obstacle = analysis_.scope.why_variant(expression);
  if (!obstacle && TREE_CODE(expression) == SSA_NAME && !blame_.obstacle) {
    blame_.obstacle = {SSA_NAME_DEF_STMT(expression)};
    blame_.is_unsafe = true;
  } else if (obstacle && (obstacle.store || !is_a<gphi *>(obstacle.source))) {
    blame_.obstacle = obstacle;
    blame_.is_unsafe = false;
  }
}

} // namespace sidecheck
