// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/schedule.h"

#include "plan/payoff.h"
#include "plan/proof.h"
#include "plan/reasons.h"

namespace sidecheck {
namespace {

// Past this many levels from the inside, a nest is not analysed as a whole.
constexpr unsigned max_nest_height = 12;
constexpr unsigned max_rounds = 48;
// A function may grow by twice its size, or by this much.
constexpr unsigned least_room = 1000;

unsigned height_of(const Loop *nest) {
  unsigned below = 0;
  for (const Loop *inner = nest->inner; inner; inner = inner->next)
    below = std::max(below, height_of(inner));
  return below + 1;
}

// Whether an iteration does a fixed and small amount of work.
bool is_flat(const Loop *nest) {
  for (Loop *inner = nest->inner; inner; inner = inner->next)
    if (HOST_WIDE_INT trips = get_max_loop_iterations_int(inner);
        trips < 0 || trips > 8 || !is_flat(inner))
      return false;
  return true;
}

// How often the innermost parts of NEST run.
double heat_of(const Loop *nest) {
  double heat = nest ? frequency(nest->header, ENTRY_BLOCK_PTR_FOR_FN(cfun)) : 0;
  for (const Loop *inner = nest ? nest->inner : nullptr; inner; inner = inner->next)
    heat = std::max(heat, heat_of(inner));
  return heat;
}

template <class Plan> void dump(Loop *nest, const Plan &plan) {
  if (dump_file)
    fprintf(dump_file, "Loop %d, %s: %s\n", nest->num, name_of(nest).c_str(),
            plan.to_string().c_str());
}

} // namespace

Schedule::Schedule(function *fun, const Options &options, Ledger &ledger)
    : fun_(fun), options_(options), ledger_(ledger) {}

Snapshot Schedule::take_snapshot() {
  return {fun_, options_, ledger_, peeled_, statistics_};
}

std::vector<Check> Schedule::prove() {
  if (!options_.enabled(Step::prove))
    return {};
  std::vector<Check> proved = provable_checks(take_snapshot());
  for (const Check &check : proved)
    ledger_.place(check, Placement::proved, proved_reason);
  return proved;
}

Round Schedule::next_round() {
  if (rounds_++ == 0) {
    for (Loop *nest = loops_for_fn(fun_)->tree_root->inner; nest; nest = nest->next) {
      visits_.push_back({nest->num, Phase::nest});
      room_ += 2 * size_of(nest);
    }
    room_ = std::max(room_, least_room);
  }
  Round round;
  if (visits_.empty() || rounds_ > max_rounds)
    return round;
  const Snapshot snapshot = take_snapshot();
  std::vector<Visit> pending = std::exchange(visits_, {});
  while (!pending.empty()) {
    // The hottest loops come first, so that they get the room.
    auto hottest = std::max_element(pending.begin(), pending.end(), [&](Visit one, Visit other) {
      return heat_of(get_loop(fun_, one.loop_number)) < heat_of(get_loop(fun_, other.loop_number));
    });
    Visit visit = *hottest;
    pending.erase(hottest);
    Loop *nest = get_loop(fun_, visit.loop_number);
    if (!nest || snapshot.open_checks_in(nest).empty())
      continue;
    if (visit.phase == Phase::children) {
      for (Loop *inner = nest->inner; inner; inner = inner->next)
        pending.push_back({inner->num, Phase::nest});
      continue;
    }
    size_t planned = round.size();
    visit.phase = offer(snapshot, nest, visit.phase, round);
    (round.size() > planned ? visits_ : pending).push_back(visit);
  }
  return round;
}

void Schedule::finish() {
  for (const Check &check : scanned_.empty() ? std::vector<Check>() : ledger_.open_checks())
    if (auto found = scanned_.find(check.statement); found != scanned_.end())
      ledger_.place(check, Placement::ahead, found->second);
  if (!dump_file)
    return;
  const Prover::Counters &proofs = statistics_.proofs;
  fprintf(dump_file,
          "Proof queries: %lu; settled by the filter: %lu; by Omega: %lu; budgets exhausted: "
          "%lu\n%s\n",
          proofs.queries, proofs.by_filter, proofs.by_omega, proofs.budgets_exhausted,
          statistics_.dependences.counters().to_string().c_str());
}

Schedule::Phase Schedule::offer(const Snapshot &snapshot, Loop *nest, Phase phase, Round &round) {
  if (height_of(nest) > max_nest_height) {
    for (const Check &check : snapshot.open_checks_in(nest))
      ledger_.verdict(check).reason = "its nest is past the budget for depth";
    return Phase::children;
  }
  size_t peelings = round.peelings.size();
  if (phase == Phase::strip_mining)
    return offer_strip_mining(snapshot, nest, round) ? Phase::strip : Phase::loose_nest;
  if (phase == Phase::ahead)
    offer_ahead(snapshot, nest, round);
  else
    offer_hoist(snapshot, nest, phase, round);
  if (phase == Phase::nest && round.peelings.size() == peelings)
    return Phase::strip_mining;
  return static_cast<Phase>(static_cast<int>(phase) + 1);
}

void Schedule::offer_hoist(const Snapshot &snapshot, Loop *nest, Phase phase, Round &round) {
  if (!options_.enabled(Step::hoist) || (phase == Phase::loose_nest && nest->inner) ||
      (phase == Phase::iteration && !is_flat(nest)))
    return;
  HoistPlan plan = plan_hoist(snapshot,
                              {nest, phase == Phase::iteration ? Extent::iteration : Extent::nest,
                               phase == Phase::loose_nest ? BoundKind::loose : BoundKind::tight,
                               phase == Phase::strip},
                              room_);
  if (phase == Phase::nest && offer_peeling(snapshot, nest, plan, round))
    return;
  if (phase <= Phase::peeled_nest)
    for (auto &[check, reason] : plan.kept)
      ledger_.verdict(check).reason = std::move(reason);
  if (plan.removed.empty() && plan.preloads.empty())
    return;

  std::string where = name_of(nest);
  std::vector<Check> gone = plan.removed;
  gone.insert(gone.end(), plan.bypassed.begin(), plan.bypassed.end());
  for (const Check &check : gone)
    if (!plan.needs_copy() && options_.enabled(Step::prove))
      ledger_.place(check, Placement::proved, proved_reason);
    else if (phase == Phase::iteration && scanned_.count(check.statement) != 0)
      ledger_.place(check, Placement::ahead, scanned_[check.statement]);
    else if (phase == Phase::iteration)
      ledger_.place(check, Placement::hoisted, "merged into one test per iteration of " + where);
    else if (phase == Phase::strip)
      ledger_.place(check, Placement::hoisted, "merged into one test per strip of " + where);
    else
      ledger_.place(check, Placement::hoisted, "hoisted out of " + where);
  if (plan.needs_copy())
    room_ -= size_of(nest);
  dump(nest, plan);
  round.hoists.push_back(std::move(plan));
}

// The loop is planned again afterwards, since its variables will start from other values.
bool Schedule::offer_peeling(const Snapshot &snapshot, Loop *nest, const HoistPlan &plain,
                             Round &round) {
  PeelingPlan plan = plan_peeling(snapshot, nest, plain.unsafe);
  if (plan.awaited.empty() || size_of(nest) > room_)
    return false;
  Loads before = peeled_;
  peeled_.insert(plan.loads.begin(), plan.loads.end());
  unsigned room = room_ - size_of(nest);
  if (!is_worth_peeling(plain,
                        plan_hoist(snapshot, {nest, Extent::nest, BoundKind::tight}, room))) {
    peeled_ = std::move(before);
    return false;
  }
  room_ = room;
  dump(nest, plan);
  round.peelings.push_back(std::move(plan));
  return true;
}

// The strip's guard is planned again afterwards, since the loop will have other bounds.
bool Schedule::offer_strip_mining(const Snapshot &snapshot, Loop *nest, Round &round) {
  if (!options_.enabled(Step::hoist) || !may_gain_by_strips(snapshot, nest))
    return false;
  std::optional<StripMiningPlan> plan = plan_strip_mining(snapshot, nest, room_);
  if (!plan)
    return false;
  strips_.insert(nest->num);
  dump(nest, *plan);
  round.strip_minings.push_back(std::move(*plan));
  return true;
}

// The checks stay open, since the original loop is what runs when the helper is of no use.
void Schedule::offer_ahead(const Snapshot &snapshot, Loop *nest, Round &round) {
  std::vector<Check> checks = snapshot.open_checks_in(nest);
  auto is_of_shadow = [](const Check &check) { return check.kind == Kind::address; };
  if (!options_.enabled(Step::ahead) || options_.mode < Mode::fenced ||
      std::all_of(checks.begin(), checks.end(), is_of_shadow) || strips_.count(nest->num) != 0 ||
      std::any_of(checks.begin(), checks.end(),
                  [&](const Check &check) { return scanned_.count(check.statement) != 0; }))
    return;
  AheadPlan plan = plan_ahead(snapshot, nest, room_, options_.enabled(Step::assign));
  for (const Check &check : plan.indirect) {
    Verdict &verdict = ledger_.verdict(check);
    if (plan.aec > 0) {
      double share = 1.0 / static_cast<double>(plan.indirect.size());
      verdict.aec = plan.aec * share;
      verdict.dcc = plan.dcc * share;
    }
    if (!plan.refusal)
      scanned_[check.statement] = "runs ahead on the helper, in strips of " +
                                  std::to_string(plan.strip) + " iterations of " + name_of(nest);
    else if (!plan.refusal->empty() && !nest->inner && !is_of_shadow(check) &&
             verdict.reason != *plan.refusal)
      verdict.reason += ", and " + *plan.refusal;
  }
  if (!plan.indirect.empty())
    dump(nest, plan);
  if (plan.refusal)
    return;
  room_ -= size_of(nest);
  round.aheads.push_back(std::move(plan));
}

} // namespace sidecheck
