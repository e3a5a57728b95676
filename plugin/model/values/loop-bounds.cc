// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/values/loop-bounds.h"

#include "model/values/words.h"

namespace sidecheck {
namespace {

constexpr int max_steps = 200; // For one question.

// The range of such an atom is bound enough, as for a byte that indexes a table.
bool is_narrow(const Atom &atom) {
  return atom.range.high - atom.range.low <= power_of_two(16);
}

bool fits_bits(const Interval &range, unsigned bits) {
  return Interval{-power_of_two(bits), power_of_two(bits) - 1}.contains(range);
}

tree constant_of(const mpz_class &number, tree type) {
  mpz_class low;
  mpz_fdiv_r_2exp(low.get_mpz_t(), number.get_mpz_t(), TYPE_PRECISION(type));
  return wide_int_to_tree(type, wi::from_mpz(unsigned_type_for(type), low.get_mpz_t(), true));
}

} // namespace

bool LoopBounds::CountedExit::precedes(basic_block block) const {
  return block != exit->src && flow_bb_inside_loop_p(exit->src->loop_father, block) &&
         dominated_by_p(CDI_DOMINATORS, block, exit->src);
}

bool LoopBounds::is_available(AtomId id) const {
  const Atom &atom = values_.atom(id);
  if (atom.role == Atom::Role::quotient)
    return is_available(atom.dividend);
  return atom.expression && point_.express(atom.expression);
}

bool LoopBounds::is_available(const Polynomial &form) const {
  Monomial ids = form.atoms();
  return std::all_of(ids.begin(), ids.end(), [&](AtomId id) { return is_available(id); });
}

tree LoopBounds::evaluate(const Polynomial &form, tree type) const {
  auto value_of = [&](const Atom &atom) {
    if (atom.role == Atom::Role::quotient) {
      // The bias makes the dividend positive, so that an unsigned division rounds down.
      mpz_class bias = power_of_two(62) / atom.divisor.constant() + 1;
      tree biased = word_operation(TRUNC_DIV_EXPR, word_of(atom.dividend + atom.divisor * bias),
                                   word_of(atom.divisor));
      return fold_convert(ssizetype, word_operation(MINUS_EXPR, biased, word_of(Polynomial(bias))));
    }
    tree value = point_.express(atom.expression);
    return POINTER_TYPE_P(TREE_TYPE(value)) ? word(value) : value;
  };
  tree wrapping = unsigned_type_for(type), sum = constant_of(form.constant(), wrapping);
  for (const Polynomial::Term &term : form.terms()) {
    tree product = constant_of(abs(term.coefficient), wrapping);
    for (AtomId id : term.monomial)
      product = fold_build2(MULT_EXPR, wrapping, fold_convert(wrapping, value_of(values_.atom(id))),
                            product);
    sum = fold_build2(term.coefficient > 0 ? PLUS_EXPR : MINUS_EXPR, wrapping, sum, product);
  }
  sum = fold_convert(type, sum);
  return TREE_OVERFLOW_P(sum) ? drop_tree_overflow(sum) : sum;
}

// A form that might not fit even a double word counts as negative.
tree LoopBounds::is_natural(const Polynomial &form) const {
  Polynomial tight = form.tightened();
  Interval range = values_.bounds(tight);
  if (range.low >= 0 || range.high < 0 || !fits_bits(range, 126))
    return constant_boolean_node(range.low >= 0, boolean_type_node);
  tree type = build_nonstandard_integer_type(fits_bits(range, 63) ? 64 : 128, 0);
  return fold_build2(GE_EXPR, boolean_type_node, evaluate(tight, type), build_zero_cst(type));
}

bool LoopBounds::assume(const Polynomial &form, basic_block block) {
  if (values_.bounds(form).low >= 0)
    return true;
  std::optional<Polynomial> least = extreme(form, -1, block);
  return least && !integer_zerop(assumptions_.emplace_back(is_natural(*least)));
}

bool LoopBounds::assume(const std::vector<Precondition> &preconditions, basic_block block) {
  return std::all_of(preconditions.begin(), preconditions.end(), [&](const Precondition &needed) {
    if (needed.modulus == 0)
      return assume(needed.form, block);
    if (!is_available(needed.form) || !assume(needed.form, block) ||
        !assume(Polynomial(power_of_two(62)) - needed.form, block))
      return false;
    tree rest =
        word_operation(TRUNC_MOD_EXPR, word_of(needed.form), constant_of(needed.modulus, sizetype));
    assumptions_.push_back(fold_build2(EQ_EXPR, boolean_type_node, rest, size_zero_node));
    return true;
  });
}

tree LoopBounds::take_assumptions() {
  tree all = boolean_true_node;
  for (auto it = assumptions_.begin(); it != assumptions_.end(); ++it)
    if (std::none_of(assumptions_.begin(), it, [&](tree old) { return operand_equal_p(old, *it); }))
      all = fold_build2(TRUTH_AND_EXPR, boolean_type_node, all, *it);
  assumptions_.clear();
  steps_ = 0;
  return all;
}

// Keeps the assumptions that ATTEMPT makes only if it finds something.
template <typename Attempt> std::optional<Polynomial> LoopBounds::tentatively(Attempt attempt) {
  size_t before = assumptions_.size();
  std::optional<Polynomial> found = attempt();
  if (!found)
    assumptions_.resize(before);
  return found;
}

// The atom and its polynomial differ by a multiple of the modulus. That is zero if no other
// multiple would bring the polynomial into the atom's range.
std::optional<Polynomial> LoopBounds::without_wrapping(AtomId id, basic_block block) {
  const Atom &atom = values_.atom(id);
  unsigned bits = atom.unwrapped ? TYPE_PRECISION(TREE_TYPE(atom.expression)) : 0;
  if (bits < 32) // A narrower type is often meant to wrap.
    return std::nullopt;
  Polynomial slack = mpz_class(power_of_two(bits) - 1);
  return tentatively([&] {
    return assume(*atom.unwrapped + slack - atom.range.high, block) &&
                   assume(slack + atom.range.low - *atom.unwrapped, block)
               ? atom.unwrapped
               : std::nullopt;
  });
}

Polynomial LoopBounds::unwrapped(Polynomial form, basic_block block) {
  for (AtomId id : form.atoms())
    if (auto plain = is_available(id) ? std::nullopt : without_wrapping(id, block))
      form = form.substituted(id, unwrapped(*plain, block));
  return form;
}

std::optional<LoopBounds::CountedExit> LoopBounds::counted_exit(Loop *loop) {
  std::optional<CountedExit> best;
  for (edge exit : get_loop_exit_edges(loop))
    if (auto count = may_vanish_(exit) ? std::nullopt : trip_count_by(exit, loop, values_)) {
      if (is_available(count->distance))
        return CountedExit{exit, *count};
      if (!best)
        best = {exit, *count};
    }
  return best;
}

// A bound on the floor of FORM / DIVISOR.
std::optional<Polynomial> LoopBounds::divided(const Polynomial &form, const mpz_class &divisor,
                                              int sign, basic_block block) {
  if (divisor == 1)
    return form;
  Polynomial limit = power_of_two(62);
  std::optional<Polynomial> dividend = extreme(form, sign, block);
  if (!dividend || divisor > limit.constant() || !assume(limit - *dividend, block) ||
      !assume(limit + *dividend, block))
    return std::nullopt;
  if (!dividend->is_constant())
    return Polynomial::of(values_.quotient(*dividend, divisor));
  mpz_class quotient;
  mpz_fdiv_q(quotient.get_mpz_t(), dividend->constant().get_mpz_t(), divisor.get_mpz_t());
  return Polynomial(quotient);
}

std::optional<Polynomial> LoopBounds::last_iteration(Loop *loop, basic_block block) {
  std::optional<CountedExit> counted = counted_exit(loop);
  if (!counted || !assume(counted->count.preconditions, loop_preheader_edge(loop)->src))
    return std::nullopt;
  Polynomial distance = counted->count.distance;
  if (!counted->precedes(block)) {
    distance = distance + counted->count.stride;
    if (!assume(distance, loop_preheader_edge(loop)->src))
      return std::nullopt;
  }
  return divided(distance, counted->count.stride, 1, block);
}

std::optional<Polynomial> LoopBounds::bound_by(const Fact &fact, AtomId id, int sign,
                                               basic_block block) {
  Polynomial factor = fact.form.coefficient(id), rest = fact.form.coefficient(id, 0);
  if (fact.form.degree_in(id) != 1 || !factor.is_constant() || sgn(factor.constant()) == sign ||
      !assume(fact.preconditions, block))
    return std::nullopt;
  mpz_class divisor = abs(factor.constant());
  std::optional<Polynomial> bound =
      divided(sign > 0 ? rest : Polynomial(divisor) - 1 - rest, divisor, sign, block);
  return bound ? extreme(*bound, sign, block) : std::nullopt;
}

std::optional<Polynomial> LoopBounds::bound_of(AtomId id, int sign, basic_block block) {
  const Atom &atom = values_.atom(id);
  if (atom.role == Atom::Role::counter)
    return sign < 0 ? Polynomial(0) : last_iteration(atom.counted, block);
  if (std::optional<Polynomial> plain = without_wrapping(id, block))
    return plain;
  if (is_narrow(atom))
    return Polynomial(sign < 0 ? atom.range.low : atom.range.high);
  for (const Fact &fact : atom.facts)
    if (auto bound = tentatively([&] { return bound_by(fact, id, sign, block); }))
      return bound;
  return std::nullopt;
}

std::optional<Polynomial> LoopBounds::extreme(Polynomial form, int sign, basic_block block) {
  // A bound may mention the counters of the loops around its atom, so those go last.
  auto urgency = [&](AtomId id) {
    const Atom &atom = values_.atom(id);
    return std::tuple(!is_available(id), atom.depth, atom.role != Atom::Role::counter, id);
  };
  while (!is_available(form)) {
    Monomial ids = form.atoms();
    AtomId id = *std::max_element(ids.begin(), ids.end(),
                                  [&](AtomId a, AtomId b) { return urgency(a) < urgency(b); });
    if (++steps_ > max_steps || form.degree_in(id) > 1)
      return std::nullopt;
    // A stride whose sign is unknown is nearly always positive.
    Polynomial factor = form.coefficient(id);
    bool falls = values_.bounds(factor).high <= 0;
    std::optional<Polynomial> bound = bound_of(id, falls ? -sign : sign, block);
    if (!bound || (!falls && !assume(factor, block)))
      return std::nullopt;
    form = form.substituted(id, *bound);
  }
  return form;
}

std::optional<LoopBounds::LatchRuns> LoopBounds::latch_runs(Loop *loop) {
  std::optional<CountedExit> counted = counted_exit(loop);
  if (!counted || !is_available(counted->count.distance))
    return std::nullopt;
  const TripCount &count = counted->count;
  basic_block before = loop_preheader_edge(loop)->src;
  bool is_testable = assume(count.preconditions, before) &&
                     assume(Polynomial(mpz_class(unknown_trip_count)) - count.distance - 2, before);
  tree is_known = take_assumptions();
  if (!is_testable)
    return std::nullopt;
  tree runs =
      word_operation(TRUNC_DIV_EXPR, word_of(count.distance + count.stride), word_of(count.stride));
  runs = fold_build3(COND_EXPR, sizetype, is_natural(count.distance), runs, size_zero_node);
  // The facts that were used need not hold if the program does not get to the loop.
  runs = word_operation(MIN_EXPR, runs, size_int(unknown_trip_count));
  return LatchRuns{counted->exit,
                   fold_build3(COND_EXPR, sizetype, is_known, runs, size_int(unknown_trip_count)),
                   count.is_exact};
}

std::optional<LoopBounds::Induction> LoopBounds::induction_of(tree name, Loop *loop) {
  if (!is_modelled(TREE_TYPE(name)) || TREE_CODE(TREE_TYPE(name)) == BOOLEAN_TYPE)
    return std::nullopt;
  AtomId counter = values_.counter(loop);
  Polynomial form = values_.congruent(name);
  Polynomial first = form.coefficient(counter, 0), step = form.coefficient(counter);
  if (form.degree_in(counter) > 1 || !step.is_constant() || !is_available(first))
    return std::nullopt;
  return Induction{name, word_of(first), word_of(step)};
}

} // namespace sidecheck
