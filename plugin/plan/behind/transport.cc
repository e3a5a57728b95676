// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/behind/transport.h"

#include "model/slices/costs.h"
#include "model/values/words.h"
#include "plan/behind/estimates.h"

namespace sidecheck::behind {
namespace {

constexpr double max_copied_bytes = 8192;
constexpr size_t max_copies = 16;

// Copying must not fault where the predicate would not have read.
bool is_certainly_read(const FunctionInfo &info, const Predicate &predicate, const LazyRead &read) {
  gimple *reader = read.access.statement;
  basic_block block = gimple_bb(reader);
  class loop *loop = predicate.region.repeats(block) ? block->loop_father : nullptr;
  if (!read.range || !read.range->readable_bytes ||
      (loop ? !gimple_assign_load_p(reader) : !read.access.pointer) ||
      !predicate.region.always_runs(loop ? loop->header : block))
    return false;
  if (loop && reverse_storage_order_for_component_p(read.access.reference))
    return false;
  bool has_read = false;
  return std::all_of(predicate.body.begin(), predicate.body.end(), [&](gimple *statement) {
    has_read |= statement == reader;
    bool may_fail = info.check_at(statement) ? predicate.slice.count(statement) != 0
                                             : info.effects(statement).may_fail;
    return !may_fail ||
           (loop ? dominated_by_p(CDI_DOMINATORS, gimple_bb(statement), single_exit(loop)->dest)
                 : has_read);
  });
}

double expected_bytes(const FunctionInfo &info, const LazyRead &read) {
  if (tree_fits_uhwi_p(read.range->readable_bytes))
    return static_cast<double>(tree_to_uhwi(read.range->readable_bytes));
  if (!read.access.reference)
    return costs::unknown_trips * sizeof(uint32_t);
  class loop *loop = gimple_bb(read.access.statement)->loop_father;
  double element = words_in(TREE_TYPE(read.access.reference)) * sizeof(uint64_t);
  // A copy that turns out too large leaves its check in place, where a guess would have left it.
  return info.trips(loop) *
         (Frequencies::is_guess(loop) ? std::min<double>(element, sizeof(uint32_t)) : element);
}

double net_cycles(const FunctionInfo &info, const Job &job) {
  double per_call = 0;
  std::vector<double> waits = waiting_runs(info, job);
  for (size_t i = 0; i < waits.size(); i++)
    per_call +=
        waits[i] * costs::join + job.window.joins[i].runs * idle_cycles(job.window.joins[i]);
  return handover_cycles(job) + waiting_cycles(job) +
         per_call / std::max(info.runs(job.predicate.region.head), 1e-9);
}

// Copies what is about to be overwritten, if that pays.
void try_eager(const FunctionInfo &info, Interference &interference, const StatementSet &moving,
               Job &job) {
  Job eager = job;
  eager.reads.clear();
  eager.stages.clear(); // Each part would need the copies.
  double total = 0;
  for (size_t i = 0; i < job.reads.size(); i++) {
    const LazyRead &read = job.reads[i];
    if (job.window.disturbed.count(i) != 0 && eager.copies.size() < max_copies &&
        is_certainly_read(info, job.predicate, read) &&
        total + expected_bytes(info, read) <= max_copied_bytes) {
      eager.copies.push_back(
          {read.access, read.range->low, read.range->readable_bytes, expected_bytes(info, read)});
      total += eager.copies.back().expected_bytes;
    } else {
      eager.reads.push_back(read);
    }
  }
  if (eager.copies.empty())
    return;
  eager.window = window_after(info, interference, job.predicate, eager.reads, moving);
  if (net_cycles(info, eager) < net_cycles(info, job))
    job = std::move(eager);
}

bool rests_on_guess(const FunctionInfo &info, const Predicate &predicate) {
  return std::any_of(predicate.body.begin(), predicate.body.end(), [&](gimple *statement) {
    basic_block block = gimple_bb(statement);
    return predicate.slice.count(statement) != 0 &&
           (info.effects(statement).is_unbounded ||
            (predicate.region.repeats(block) && Frequencies::is_guess(block->loop_father)));
  });
}

// How often the header of LOOP runs in one evaluation of PREDICATE. A trip count that cannot be
// computed when the job is sent is guessed.
tree iterations_of(const FunctionInfo &info, const Predicate &predicate, Loop *loop) {
  constexpr long enough = 1L << 20; // The product must not overflow.
  LoopBounds bounds =
      info.bounds_of(predicate.region.outermost_loop(loop->header), predicate.available());
  tree product = size_one_node;
  for (; predicate.region.repeats(loop->header); loop = loop_outer(loop)) {
    std::optional<LoopBounds::LatchRuns> runs = bounds.latch_runs(loop);
    tree trips = runs ? runs->count : size_int(std::lround(info.trips(loop)));
    product = word_operation(MULT_EXPR, word_operation(MIN_EXPR, product, size_int(enough)),
                             word_operation(MIN_EXPR, trips, size_int(enough)));
  }
  return product;
}

// The cycles that PREDICATE takes, as an expression. Null if they are the same every time, or
// always many.
tree estimate_at_run_time(const FunctionInfo &info, const Predicate &predicate) {
  constexpr double large = 1e4;
  std::map<int, double> cycles_of_loop;
  double fixed = 0;
  for (gimple *statement : predicate.body) {
    basic_block block = gimple_bb(statement);
    (predicate.region.repeats(block) ? cycles_of_loop[block->loop_father->num] : fixed) +=
        cycles_in(info, predicate, statement);
  }
  tree estimate = NULL_TREE;
  for (auto [number, total] : cycles_of_loop) {
    Loop *loop = get_loop(cfun, number);
    tree iterations = iterations_of(info, predicate, loop);
    double each =
        total * info.runs(predicate.region.head) / std::max(info.runs(loop->header), 1e-9);
    if (TREE_CODE(iterations) == INTEGER_CST || each >= large) {
      fixed += total;
      continue;
    }
    tree product = word_operation(MULT_EXPR, iterations, size_int(std::max(std::lround(each), 1L)));
    estimate = estimate ? size_binop(PLUS_EXPR, estimate, product) : product;
  }
  return estimate && fixed < large ? size_binop(PLUS_EXPR, estimate, size_int(std::lround(fixed)))
                                   : NULL_TREE;
}

// Each part repeats whatever lies outside the stages.
std::vector<Stage> stages_worth_sharing(const FunctionInfo &info, const Job &job) {
  constexpr double least_share = 0.75;
  // Where a loop is cut decides which iterations are vectorised, and so how they are rounded.
  if (!info.options().enabled(Step::speculate) || job.cycles < 4 * costs::join ||
      job.predicate.needs_one_body)
    return {};
  const Predicate &predicate = job.predicate;
  std::vector<Stage> stages = stages_of(info, predicate);
  double staged = 0;
  for (gimple *statement : predicate.body) {
    class loop *loop = predicate.region.outermost_loop(gimple_bb(statement));
    auto holds = [&](const Stage &stage) {
      return loop ? stage.loop == loop : stage.call == statement;
    };
    if (std::any_of(stages.begin(), stages.end(), holds))
      staged += cycles_in(info, predicate, statement);
  }
  if (staged < least_share * job.cycles || (stages.size() == 1 && stages.front().call))
    stages.clear();
  return stages;
}

JobInputs inputs_of(const Job &job) {
  JobInputs inputs = {job.reads, {}, {}, waiting_cycles(job) > 0};
  std::vector<tree> &expressions = inputs.expressions;
  if (job.cycles_at_run_time)
    expressions.push_back(job.cycles_at_run_time);
  for (const EagerRead &copy : job.copies) {
    inputs.copied.push_back(copy.access);
    expressions.insert(expressions.end(), {copy.low, copy.bytes});
  }
  for (const Stage &stage : job.stages)
    if (stage.loop)
      expressions.push_back(stage.trips);
  for (const Join &join : job.window.joins)
    for (const Overlap &test : join.tests)
      if (const std::optional<AddressRange> &range = job.reads[test.read].range)
        expressions.insert(expressions.end(), {range->low, range->high});
  return inputs;
}

} // namespace

void choose_transport(const FunctionInfo &info, Interference &interference,
                      const StatementSet &moving, Job &job) {
  const Predicate &predicate = job.predicate;
  Availability point = predicate.available();
  job.copies.clear();
  job.reads.clear();
  for (const Access &read : predicate.reads) {
    Loop *nest = predicate.region.outermost_loop(gimple_bb(read.statement));
    job.reads.push_back(
        {read, nest ? range_of(read, info.bounds_of(nest, point)) : range_of(read, point)});
  }
  job.cycles = saved_cycles(info, predicate);
  job.cycles_are_a_guess = rests_on_guess(info, predicate);
  job.stages = stages_worth_sharing(info, job);
  job.early_send.reset();
  job.window = window_after(info, interference, predicate, job.reads, moving);
  if (!job.window.disturbed.empty() && !predicate.needs_one_body)
    try_eager(info, interference, moving, job);
  if (job.is_prompt() && info.options().enabled(Step::assign))
    job.cycles_at_run_time = estimate_at_run_time(info, predicate);
}

void choose_early_sends(const FunctionInfo &info, Interference &interference,
                        const StatementSet &moving, std::vector<Job> &jobs) {
  std::unordered_set<const void *> barred(moving.begin(), moving.end());
  for (const Job &job : jobs)
    for (const Join &join : job.window.joins)
      barred.insert(join.place());
  for (Job &job : jobs) {
    job.early_send.reset();
    // A cheap job would only wait for its segment to fill.
    if (job.is_prompt())
      job.early_send = early_send_for(info, interference, job.predicate, inputs_of(job), barred);
    if (job.early_send && job.early_send->cycles < costs::publication)
      job.early_send.reset();
  }
}

} // namespace sidecheck::behind
