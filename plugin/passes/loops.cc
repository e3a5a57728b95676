// SPDX-License-Identifier: GPL-3.0-or-later
// First every check is offered to the prover. Then loops are visited from the outside in, so that
// each check goes as far out as it can. A loop passes through its phases, then hands over to its
// children, which thus lie in its check-free copy. A round takes each loop as far as its next
// change, decides all of those, and only then makes them.
#include "plan/snapshot.h"

#include "passes/loops.h"

#include "emit/ahead.h"
#include "emit/peeling.h"
#include "emit/profile.h"
#include "emit/versioning.h"
#include "plan/payoff.h"
#include "plan/reasons.h"
#include "support/quiet-dump.h"

namespace sidecheck {
namespace {

// Past this many levels from the inside, a nest is not analysed as a whole.
constexpr unsigned max_nest_height = 12;
constexpr unsigned max_rounds = 48;
// A function may grow by twice its size, or by this much.
constexpr unsigned least_room = 1000;

enum class Phase { nest, peeled_nest, loose_nest, ahead, iteration, children };

struct Visit {
  int loop_number;
  Phase phase;
};

struct Plans {
  std::vector<HoistPlan> hoists;
  std::vector<AheadPlan> aheads;
  std::vector<PeelingPlan> peelings;

  size_t size() const { return hoists.size() + aheads.size() + peelings.size(); }
};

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

class Placer {
public:
  Placer(function *fun, const Options &options, Ledger &ledger)
      : fun_(fun), options_(options), ledger_(ledger) {}

  bool run() {
    bool changed = options_.enabled(Step::prove) && prove();
    for (Loop *nest = loops_for_fn(fun_)->tree_root->inner; nest; nest = nest->next) {
      visits_.push_back({nest->num, Phase::nest});
      room_ += 2 * size_of(nest);
    }
    room_ = std::max(room_, least_room);
    for (unsigned rounds = 0; !visits_.empty() && rounds < max_rounds; rounds++)
      changed |= round();
    for (const Check &check : scanned_.empty() ? std::vector<Check>() : ledger_.open_checks())
      if (auto found = scanned_.find(check.statement); found != scanned_.end())
        ledger_.place(check, Placement::ahead, found->second);
    for (gimple *store : scalar_stores_)
      keep_scalar(store);
    if (expect_usual_lengths(fun_, relieved_)) {
      QuietDump quiet;
      loop_optimizer_finalize(fun_);
      rebuild_frequencies();
      loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
    }
    dump_statistics();
    return changed;
  }

private:
  const Snapshot &snapshot() {
    if (!snapshot_)
      snapshot_.emplace(fun_, options_, ledger_, peeled_, statistics_);
    return *snapshot_;
  }

  void finish() {
    snapshot_.reset();
    finish_changes(fun_);
  }

  bool prove() {
    Values values(snapshot().layout);
    Prover prover(values, snapshot().checks, statistics_.proofs);
    std::vector<Check> proved;
    for (const Check &check : snapshot().open_checks) {
      Facts facts = prover.facts_before(check.statement);
      std::vector<Comparison> needed = passing_comparisons(check);
      if (std::all_of(needed.begin(), needed.end(), [&](const Comparison &comparison) {
            return prover.proves(condition_of(comparison, values), facts);
          }))
        proved.push_back(check);
    }
    for (const Check &check : proved) {
      ledger_.place(check, Placement::proved, "proved unable to fail");
      remove_check(check);
    }
    if (!proved.empty())
      finish();
    return !proved.empty();
  }

  bool round() {
    std::vector<Visit> pending = std::move(visits_);
    visits_.clear();
    Plans plans;
    while (!pending.empty()) {
      Visit visit = pending.back();
      pending.pop_back();
      Loop *nest = get_loop(fun_, visit.loop_number);
      if (!nest || snapshot().open_checks_in(nest).empty())
        continue;
      if (visit.phase == Phase::children) {
        for (Loop *inner = nest->inner; inner; inner = inner->next)
          pending.push_back({inner->num, Phase::nest});
        continue;
      }
      size_t planned = plans.size();
      visit.phase = offer(nest, visit.phase, plans);
      (plans.size() > planned ? visits_ : pending).push_back(visit);
    }
    if (plans.size() == 0)
      return false;
    carry_out(plans);
    return true;
  }

  // Adds at most one plan, and returns the phase that follows.
  Phase offer(Loop *nest, Phase phase, Plans &plans) {
    if (height_of(nest) > max_nest_height) {
      for (const Check &check : snapshot().open_checks_in(nest))
        ledger_.verdict(check).reason = "its nest is past the budget for depth";
      return Phase::children;
    }
    size_t peelings = plans.peelings.size();
    if (phase == Phase::ahead)
      offer_ahead(nest, plans.aheads);
    else
      offer_hoist(nest, phase, plans);
    if (phase == Phase::nest && plans.peelings.size() == peelings)
      return Phase::loose_nest;
    return static_cast<Phase>(static_cast<int>(phase) + 1);
  }

  void carry_out(const Plans &plans) {
    QuietDump quiet;
    std::vector<AheadEmitter> aheads(plans.aheads.begin(), plans.aheads.end());
    for (AheadEmitter &ahead : aheads)
      ahead.copy_loop();
    std::vector<PeelingEmitter> peelings(plans.peelings.begin(), plans.peelings.end());
    for (PeelingEmitter &peeling : peelings)
      peeling.copy_loop();
    std::vector<Loop *> fallbacks;
    for (const HoistPlan &plan : plans.hoists)
      fallbacks.push_back(plan.needs_copy()
                              ? copy_loop(plan.analysis->scope.nest(), fallback_probability(plan))
                              : nullptr);
    for (size_t i = 0; i < plans.hoists.size(); i++)
      emit_hoist(plans.hoists[i], fallbacks[i]);
    for (AheadEmitter &ahead : aheads)
      ahead.connect();
    for (PeelingEmitter &peeling : peelings)
      peeling.connect();
    finish();
  }

  // The checks stay open, since the original loop is what runs when the helper is of no use.
  void offer_ahead(Loop *nest, std::vector<AheadPlan> &plans) {
    std::vector<Check> checks = snapshot().open_checks_in(nest);
    if (!options_.enabled(Step::ahead) || options_.mode < Mode::fenced ||
        std::any_of(checks.begin(), checks.end(),
                    [&](const Check &check) { return scanned_.count(check.statement) != 0; }))
      return;
    AheadPlan plan = plan_ahead(snapshot(), nest, room_, options_.enabled(Step::assign));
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
      else if (!plan.refusal->empty() && !nest->inner && verdict.reason != *plan.refusal)
        verdict.reason += ", and " + *plan.refusal;
    }
    if (plan.refusal) {
      if (dump_file && !plan.indirect.empty())
        fprintf(dump_file, "Loop %d, %s: not scanned ahead: %s\n\n", nest->num,
                name_of(nest).c_str(),
                plan.refusal->empty() ? "it would not pay" : plan.refusal->c_str());
      return;
    }
    room_ -= size_of(nest);
    if (dump_file)
      fprintf(dump_file,
              "Loop %d, %s: scanned ahead, %.1f cycles an iteration to save %.1f, if\n%s\n",
              nest->num, name_of(nest).c_str(), plan.scan_cycles, plan.aec - plan.dcc,
              plan.guard.to_string(plan.analysis->values).c_str());
    plans.push_back(std::move(plan));
  }

  // The loop is planned again afterwards, since its variables will start from other values.
  bool offer_peeling(Loop *nest, const HoistPlan &plain, std::vector<PeelingPlan> &plans) {
    PeelingPlan plan = plan_peeling(plain);
    if (plan.awaited.empty() || size_of(nest) > room_)
      return false;
    Loads before = peeled_;
    peeled_.insert(plan.loads.begin(), plan.loads.end());
    unsigned room = room_ - size_of(nest);
    if (!is_worth_peeling(plain,
                          plan_hoist(snapshot(), {nest, Extent::nest, BoundKind::tight}, room))) {
      peeled_ = std::move(before);
      return false;
    }
    room_ = room;
    if (dump_file)
      fprintf(dump_file, "Loop %d, %s: peeled until it has made %zu loads\n\n", nest->num,
              name_of(nest).c_str(), plan.loads.size());
    plans.push_back(std::move(plan));
    return true;
  }

  void offer_hoist(Loop *nest, Phase phase, Plans &plans) {
    if (!options_.enabled(Step::hoist) || (phase == Phase::loose_nest && nest->inner) ||
        (phase == Phase::iteration && !is_flat(nest)))
      return;
    HoistPlan plan = plan_hoist(snapshot(),
                                {nest, phase == Phase::iteration ? Extent::iteration : Extent::nest,
                                 phase == Phase::loose_nest ? BoundKind::loose : BoundKind::tight},
                                room_);
    if (phase == Phase::nest && offer_peeling(nest, plan, plans.peelings))
      return;
    if (phase <= Phase::peeled_nest)
      for (auto &[check, reason] : plan.kept)
        ledger_.verdict(check).reason = std::move(reason);
    if (plan.removed.empty() && plan.preloads.empty())
      return;

    std::string where = name_of(nest);
    for (const Check &check : plan.removed)
      if (!plan.needs_copy() && options_.enabled(Step::prove))
        ledger_.place(check, Placement::proved, "proved unable to fail");
      else if (phase == Phase::iteration && scanned_.count(check.statement) != 0)
        ledger_.place(check, Placement::ahead, scanned_[check.statement]);
      else if (phase == Phase::iteration)
        ledger_.place(check, Placement::hoisted, "merged into one test per iteration of " + where);
      else
        ledger_.place(check, Placement::hoisted, "hoisted out of " + where);
    for (const Check &check : plan.removed)
      for (Loop *around = check.block()->loop_father; around != loop_outer(nest);
           around = loop_outer(around))
        relieved_.insert(around->num);
    scalar_stores_.insert(scalar_stores_.end(), plan.scalar_stores.begin(),
                          plan.scalar_stores.end());
    if (plan.needs_copy())
      room_ -= size_of(nest);
    if (dump_file)
      fprintf(dump_file, "Loop %d, %s: %zu checks removed and %zu loads moved, %s\n%s\n", nest->num,
              where.c_str(), plan.removed.size(), plan.preloads.size(),
              phase == Phase::iteration ? "if in each iteration" : "if before it",
              plan.guard.to_string(plan.analysis->values).c_str());
    plans.hoists.push_back(std::move(plan));
  }

  void dump_statistics() const {
    if (!dump_file)
      return;
    const Prover::Counters &proofs = statistics_.proofs;
    fprintf(dump_file,
            "Proof queries: %lu; settled by the filter: %lu; by Omega: %lu; budgets exhausted: "
            "%lu\n%s\n",
            proofs.queries, proofs.by_filter, proofs.by_omega, proofs.budgets_exhausted,
            statistics_.dependences.counters().to_string().c_str());
  }

  function *fun_;
  const Options &options_;
  Ledger &ledger_;
  Statistics statistics_;
  Loads peeled_;
  std::optional<Snapshot> snapshot_;
  std::vector<Visit> visits_;
  // The checks that a scan covers, each with the words for its note.
  std::unordered_map<const gimple *, std::string> scanned_;
  std::vector<gimple *> scalar_stores_;
  std::set<int> relieved_; // The numbers of the loops that have lost checks.
  unsigned room_ = 0;
};

} // namespace

bool place_by_analysis(function *fun, const Options &options, Ledger &ledger) {
  return Placer(fun, options, ledger).run();
}

} // namespace sidecheck
