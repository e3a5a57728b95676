// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/shadow-scans.h"

#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "model/checks/locations.h"
#include "model/memory/shadow.h"
#include "plan/reasons.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

// A scan gets through this many bytes in the time of one test, and starting one takes as long as
// this many tests.
constexpr long bytes_per_test = 384;
constexpr long tests_per_scan = 6;
// So short a nest can waste little of a scan.
constexpr HOST_WIDE_INT few_trips = 256;
constexpr size_t max_candidates = 6;
constexpr size_t max_scoped_variables = 32;

// Adds CANDIDATE to those of which the greatest counts, or with a negative SIGN the least.
void add_candidate(const Polynomial &candidate, int sign, std::vector<Polynomial> &candidates) {
  for (Polynomial &known : candidates)
    if (Polynomial excess = candidate - known; excess.is_constant()) {
      known = sgn(excess.constant()) == sign ? candidate : known;
      return;
    }
  candidates.push_back(candidate);
}

// Whether the body of INNER runs just a few times in a whole run of NEST.
bool has_few_trips(Loop *inner, const Loop *nest) {
  HOST_WIDE_INT total = 1;
  for (; inner != loop_outer(nest); inner = loop_outer(inner)) {
    HOST_WIDE_INT most = get_max_loop_iterations_int(inner);
    if (most < 0 || most > few_trips || (total *= std::max<HOST_WIDE_INT>(most, 1)) > few_trips)
      return false;
  }
  return true;
}

// The last statement on the way to CHECK that every iteration of LOOP runs. A condition after it,
// such as `if (i < limit)`, bounds the check's iterations too, but the loop may end much sooner.
gimple *unconditional_point(const Check &check, const Loop *loop) {
  basic_block block = check.block();
  while (!dominated_by_p(CDI_DOMINATORS, loop->latch, block))
    block = get_immediate_dominator(CDI_DOMINATORS, block);
  gimple *last = block == check.block() ? nullptr : last_statement(block);
  return last ? last : check.statement;
}

// A bound that rests on the range of an `int` is true, but says nothing of what a loop will do.
bool is_from_range_of_type(const std::vector<Polynomial> &bounds) {
  return std::any_of(bounds.begin(), bounds.end(), [](const Polynomial &bound) {
    return abs(bound.constant()) >= INT_MAX - page_bytes;
  });
}

// Whether one of ENDS lies past the end of a variable, as it does for `table[byte]` in a short
// table.
bool overshoots_variable(const std::vector<Polynomial> &ends, const Values &values) {
  for (const Polynomial &end : ends)
    for (AtomId id : end.atoms())
      if (tree base = values.atom(id).expression; base && TREE_CODE(base) == ADDR_EXPR)
        if (Polynomial offset = end - Polynomial::of(id);
            offset.is_constant() && DECL_P(TREE_OPERAND(base, 0)))
          if (HOST_WIDE_INT size = int_size_in_bytes(TREE_TYPE(TREE_OPERAND(base, 0)));
              size > 0 && offset.constant() > size)
            return true;
  return false;
}

bool keeps_shadow(const Loop *loop) {
  for (basic_block block : blocks_in(loop))
    for (gimple *statement : statements_in(block))
      if (as_scope_mark(statement) || may_change_shadow(statement))
        return false;
  return true;
}

// A guess, on which only speed depends: a load from a fixed place gives the same value each time.
bool is_likely_to_move(tree value, const Loop *loop, unsigned depth = 0) {
  if (!defining_block(value) || !flow_bb_inside_loop_p(loop, defining_block(value)))
    return false;
  gimple *definition = SSA_NAME_DEF_STMT(value);
  std::vector<tree> operands = operands_of(definition);
  return !is_gimple_assign(definition) || depth == 3 ||
         std::any_of(operands.begin(), operands.end(),
                     [&](tree operand) { return is_likely_to_move(operand, loop, depth + 1); });
}

} // namespace

ShadowScans::ShadowScans(ScopeAnalysis &analysis, Corners &corners, bool is_strip)
    : analysis_(analysis), corners_(corners), is_strip_(is_strip) {
  find_changes_of_shadow();
}

void ShadowScans::find_changes_of_shadow() {
  for (basic_block block : analysis_.scope.blocks())
    for (gimple *statement : statements_in(block)) {
      std::optional<ScopeMark> mark = as_scope_mark(statement);
      if (mark && !has(scoped_, mark->variable))
        scoped_.push_back(mark->variable);
      if (mark ? scoped_.size() > max_scoped_variables : may_change_shadow(statement)) {
        poisoner_ = statement;
        return;
      }
    }
  for (Loop *outer = loop_outer(analysis_.scope.nest());
       !is_strip_ && loop_outer(outer) && keeps_shadow(outer); outer = loop_outer(outer))
    steady_loops_.push_back(outer);
}

// The outermost loop around the nest that changes neither the shadow nor the array of ADDRESS.
Loop *ShadowScans::loop_to_remember_in(const Polynomial &address) const {
  Loop *found = nullptr;
  for (Loop *outer : steady_loops_) {
    for (AtomId id : address.atoms())
      if (tree base = analysis_.values.atom(id).expression;
          base && POINTER_TYPE_P(TREE_TYPE(base)) && is_likely_to_move(base, outer))
        return found;
    found = outer;
  }
  return found;
}

// Whether LOOP ends by a test of its counter alone, unless a check fails.
bool ShadowScans::has_known_length(Loop *loop) {
  Values &values = analysis_.values;
  auto is_known = [&](AtomId id) {
    const Atom &atom = values.atom(id);
    basic_block block = atom.expression ? defining_block(atom.expression) : nullptr;
    if (atom.role == Atom::Role::tally && atom.counted == loop)
      return false;
    return !block || !flow_bb_inside_loop_p(loop, block) ||
           analysis_.scope.is_invariant(atom.expression);
  };
  for (edge exit : get_loop_exit_edges(loop)) {
    gcond *test = final_branch(exit->src);
    if ((exit->flags & EDGE_EH) || analysis_.snapshot.is_check(test))
      continue;
    if (!test || !is_modelled(TREE_TYPE(gimple_cond_lhs(test))) ||
        !dominated_by_p(CDI_DOMINATORS, loop->latch, exit->src))
      return false;
    Polynomial left = values.congruent(gimple_cond_lhs(test));
    Monomial ids = (left - values.congruent(gimple_cond_rhs(test))).atoms();
    if (!std::all_of(ids.begin(), ids.end(), is_known))
      return false;
  }
  return true;
}

// Whether no datum decides if the inner LOOP runs.
bool ShadowScans::is_entered_regularly(Loop *loop) {
  Scope &scope = analysis_.scope;
  std::vector<gimple *> deciding;
  for (basic_block block = loop_preheader_edge(loop)->src;
       !dominated_by_p(CDI_DOMINATORS, loop_outer(loop)->latch, block);
       block = get_immediate_dominator(CDI_DOMINATORS, block))
    if (edge way = controlling_edge(block))
      for (tree operand : {comparison_on(way).left, comparison_on(way).right})
        scope.trace(operand, deciding);
  return std::all_of(deciding.begin(), deciding.end(), [&](gimple *statement) {
    return !gimple_vuse(statement) || scope.is_invariant(gimple_get_lhs(statement));
  });
}

// A search that ends at once must not pay for a scan of its whole array.
const char *ShadowScans::why_scan_would_be_wasted(const Check &check, const Polynomial &address) {
  if (is_strip_ || !corners_.to_evaluate(address, check.statement).is_never())
    return nullptr;
  const bool is_short = has_few_trips(check.block()->loop_father, analysis_.scope.nest());
  for (Loop *loop = check.block()->loop_father;; loop = loop_outer(loop)) {
    if (!is_short && !has_known_length(loop))
      return "its loop may end long before all that it could touch";
    if (loop == analysis_.scope.nest())
      return nullptr;
    if (!is_entered_regularly(loop))
      return "its loop may seldom run";
  }
}

// Whether every loop that moves ADDRESS takes long steps, as one down a column does.
bool ShadowScans::is_sparse(const Check &check, const Polynomial &address) {
  bool moves = false;
  for (Loop *loop = check.block()->loop_father; analysis_.scope.spans(loop);
       loop = loop_outer(loop))
    if (Polynomial step = address.coefficient(analysis_.values.counter(loop)); step != 0) {
      if (!step.is_constant() || abs(step.constant()) <= 2 * bytes_per_test)
        return false;
      moves = true;
    }
  return moves;
}

// About how often CHECK runs, if GUARDS hold.
std::optional<Polynomial> ShadowScans::trips_of(const Check &check, std::vector<Guard> &guards) {
  std::optional<Polynomial> product;
  for (Loop *loop = check.block()->loop_father; analysis_.scope.spans(loop);
       loop = loop_outer(loop))
    if (auto last =
            corners_.greatest(Polynomial::of(analysis_.values.counter(loop)),
                              unconditional_point(check, loop), Layout::position(check.statement));
        last && !is_from_range_of_type(last->candidates)) {
      guards.push_back(std::move(last->guard));
      product = product.value_or(1) * (last->candidates.back() + 1);
    }
  return product;
}

// Neighbours, such as the points of a stencil or the fields of one element, share a scan. It comes
// before the guard of the later one, and so may compute nothing new but from plain values.
ShadowScans::Range *ShadowScans::range_to_share(const Check &check, const Polynomial &address,
                                                const ShadowScan &own) {
  Values &values = analysis_.values;
  auto is_index = [&](AtomId id) {
    const Atom &atom = values.atom(id);
    return !atom.counted && atom.expression && !POINTER_TYPE_P(TREE_TYPE(atom.expression)) &&
           analysis_.scope.is_invariant(atom.expression);
  };
  auto atoms_of = [](const ShadowScan &scan) {
    Monomial ids;
    for (const std::vector<Polynomial> *limits : {&scan.starts, &scan.ends})
      for (const Polynomial &limit : *limits)
        ids += limit.atoms();
    return ids;
  };
  for (Range &range : ranges_) {
    Polynomial distance = address - range.address;
    Monomial apart = distance.atoms(), known = atoms_of(*range.scan), needed = atoms_of(own);
    bool moves = !(range.scan->ends[0] - range.scan->starts[0]).is_constant();
    if (dominated_by_p(CDI_DOMINATORS, check.block(), range.block) &&
        check.block()->loop_father == range.block->loop_father && abs(distance.constant()) <= 512 &&
        range.scan->starts.size() < max_candidates &&
        // Rows of one array lie end to end only if the nest goes through them all.
        (distance.is_constant() ||
         (moves && range.block->loop_father != analysis_.scope.nest() &&
          distance.terms().size() == 1 && distance.degree() == 1 && is_index(apart[0]) &&
          known.find(apart[0]) != Monomial::npos)) &&
        std::all_of(needed.begin(), needed.end(),
                    [&](AtomId id) { return known.find(id) != Monomial::npos; }))
      return &range;
  }
  return nullptr;
}

Guard ShadowScans::cover(const Check &check, const ShadowedBytes &bytes, std::string &reason) {
  Values &values = analysis_.values;
  auto refuse = [&](std::string why) {
    reason = std::move(why);
    return Guard::never();
  };
  if (poisoner_)
    return refuse("memory may be freed or poisoned by the " +
                  std::string(is_gimple_call(poisoner_) ? "call"
                              : is_a<gasm *>(poisoner_) ? "asm"
                                                        : "thread that the volatile access meets") +
                  on_line(gimple_location(poisoner_)));
  if (analysis_.scope.extent() != Extent::nest)
    return refuse(too_complex);
  Polynomial address = values.congruent(bytes.address);
  for (AtomId id : address.atoms())
    if (tree base = values.atom(id).expression;
        base && TREE_CODE(base) == ADDR_EXPR && has(scoped_, TREE_OPERAND(base, 0)))
      return refuse("it touches a variable whose scope ends in each iteration");
  if (const char *waste = why_scan_would_be_wasted(check, address))
    return refuse(waste);
  if (is_sparse(check, address))
    return refuse("its accesses lie too far apart for a scan to pay");
  auto end = corners_.greatest(address + values.value(bytes.size), check.statement);
  auto start = end ? corners_.greatest(-address, check.statement) : std::nullopt;
  if (!start)
    return refuse(reason_for(corners_.blame()));

  auto scan = std::make_shared<ShadowScan>();
  std::vector<Guard> guards = {std::move(start->guard), std::move(end->guard)};
  for (const Polynomial &candidate : start->candidates)
    add_candidate(-candidate, -1, scan->starts);
  for (const Polynomial &candidate : end->candidates)
    add_candidate(candidate, 1, scan->ends);
  if (Polynomial span = scan->ends[0] - scan->starts[0];
      span.is_constant() && span.constant() > 16 * page_bytes && !analysis_.scope.nest()->inner &&
      address.degree_in(values.counter(analysis_.scope.nest())) == 0)
    return refuse("it may touch too much for a scan to pay");
  if (is_from_range_of_type(scan->starts) || is_from_range_of_type(scan->ends))
    return refuse("it may touch too much for a scan to pay");
  if (overshoots_variable(scan->ends, values))
    return refuse("its index is not known to be within its array");
  covered_++;
  if (Range *shared = range_to_share(check, address, *scan)) {
    for (const Polynomial &candidate : scan->starts)
      add_candidate(candidate, -1, shared->scan->starts);
    for (const Polynomial &candidate : scan->ends)
      add_candidate(candidate, 1, shared->scan->ends);
    shared->scan->bytes_per_trip += bytes_per_test;
    return Guard::all_of(std::move(guards));
  }
  scan->trips = trips_of(check, guards);
  scan->bytes_per_trip = bytes_per_test;
  scan->scoped = scoped_;
  scan->remembered_in = loop_to_remember_in(address);
  ranges_.push_back({scan, address, check.block()});
  guards.push_back(Guard::of(scan));
  return Guard::all_of(std::move(guards));
}

void ShadowScans::finish() {
  Loop *nest = analysis_.scope.nest();
  if (nest->inner || ranges_.empty())
    return;
  long least_trips = tests_per_scan * static_cast<long>(ranges_.size()) / covered_;
  if (is_strip_ && !has_few_trips(nest, nest) && !has_known_length(nest))
    least_trips = unscanned_trips + 1;
  for (Range &range : ranges_)
    range.scan->least_trips = least_trips;
}

} // namespace sidecheck
