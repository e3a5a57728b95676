// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/behind/strips.h"

#include "model/slices/costs.h"
#include "plan/behind/estimates.h"
#include "support/containers.h"

namespace sidecheck::behind {
namespace {

constexpr size_t max_members = 8; // A tag is one byte.
constexpr size_t max_fixed_operands = 128;
constexpr unsigned longest_strip = 64;
constexpr unsigned shortest_strip = 8;
constexpr double max_record_words = 256; // In all, so that the helper is never far behind.
constexpr size_t hot_path_count = 2;

bool travels_by_value(const Job &job) {
  auto is_sent = [](const Variable &variable) {
    return variable.transport != Variable::Transport::none;
  };
  return !job.is_prompt() && job.reads.empty() && !job.predicate.needs_one_body &&
         std::none_of(job.predicate.variables.begin(), job.predicate.variables.end(), is_sent);
}

// While a strip is open the thread can neither send another job nor join.
std::vector<size_t> members_of(class loop *loop, const std::vector<Job> &jobs) {
  std::vector<size_t> members;
  for (size_t i = 0; i < jobs.size(); i++) {
    for (const Join &join : jobs[i].window.joins)
      if (flow_bb_inside_loop_p(loop, join.block()))
        return {};
    basic_block head = jobs[i].predicate.region.head;
    if (!flow_bb_inside_loop_p(loop, head))
      continue;
    if (head->loop_father != loop || (head->flags & BB_IRREDUCIBLE_LOOP) ||
        !travels_by_value(jobs[i]))
      return {};
    members.push_back(i);
  }
  return members.size() <= max_members ? members : std::vector<size_t>{};
}

// Whether the slice can run on operands that the program would never have given it.
bool is_harmless_anywhere(const Predicate &predicate) {
  auto is_harmless = [&](gimple *statement) {
    if (predicate.slice.count(statement) == 0)
      return true;
    Effects effects = effects_of(statement);
    return !predicate.region.repeats(gimple_bb(statement)) && !effects.may_fault &&
           (is_gimple_call(statement) || !gimple_vuse(statement));
  };
  return std::all_of(predicate.body.begin(), predicate.body.end(), is_harmless);
}

bool is_recorded_before(const std::vector<Job> &jobs, const Strip &strip, size_t member,
                        tree name) {
  auto head = [&](size_t index) { return jobs[strip.members[index]].predicate.region.head; };
  for (size_t earlier = 0; earlier < member; earlier++)
    if (has(strip.recorded[earlier], name) &&
        dominated_by_p(CDI_DOMINATORS, head(member), head(earlier)))
      return true;
  return false;
}

void sort_operands(const FunctionInfo &info, const std::vector<Job> &jobs, Strip &strip) {
  bool speculates = info.options().enabled(Step::speculate);
  LoopBounds bounds = info.bounds_on_entry_to(strip.loop);
  std::unordered_set<tree> seen, varying;
  strip.recorded.resize(strip.members.size());
  for (size_t member = 0; member < strip.members.size(); member++) {
    const Predicate &predicate = jobs[strip.members[member]].predicate;
    bool needs_record = false;
    for (tree name : predicate.operands) {
      if (seen.insert(name).second) {
        basic_block block = gimple_bb(SSA_NAME_DEF_STMT(name));
        if (!block || !flow_bb_inside_loop_p(strip.loop, block))
          strip.invariants.push_back(name);
        else if (auto induction = speculates ? bounds.induction_of(name, strip.loop) : std::nullopt)
          strip.inductions.push_back(*induction);
        else
          strip.varying.push_back(*varying.insert(name).first);
      }
      needs_record |= varying.count(name) != 0;
      if (varying.count(name) != 0 && !is_recorded_before(jobs, strip, member, name))
        strip.recorded[member].push_back(name);
    }
    strip.cycles += jobs[strip.members[member]].cycles * info.runs(predicate.region.head) /
                    std::max(info.runs(strip.loop->header), 1e-9);
    if (speculates && !needs_record && is_harmless_anywhere(predicate))
      strip.speculated |= 1U << member;
  }
}

bool choose_length(const FunctionInfo &info, Strip &strip) {
  double words = 0;
  for (tree name : strip.varying)
    words += operand_words(name);
  auto room = static_cast<unsigned>(max_record_words / std::max(words, 1.0));
  auto runs = info.bounds_on_entry_to(strip.loop).latch_runs(strip.loop);
  tree latch_runs = runs ? runs->count : NULL_TREE;
  strip.is_plain = latch_runs && tree_fits_uhwi_p(latch_runs) && tree_to_uhwi(latch_runs) < room;
  strip.length = strip.is_plain ? static_cast<unsigned>(tree_to_uhwi(latch_runs)) + 1
                                : std::min(room, longest_strip);
  return strip.is_plain || strip.length >= shortest_strip;
}

// Spreads the probability of each tag along the edges of one iteration.
std::vector<unsigned> hottest_paths(const FunctionInfo &info, const std::vector<Job> &jobs,
                                    const Strip &strip) {
  using Shares = std::map<unsigned, double>;
  std::unordered_map<basic_block, Shares> after;
  for (basic_block block : info.layout().blocks_of(strip.loop)) {
    unsigned bits = 0;
    for (size_t member = 0; member < strip.members.size(); member++)
      bits |= jobs[strip.members[member]].predicate.region.head == block ? 1U << member : 0;
    bits &= ~strip.speculated;
    Shares shares;
    double total = 0;
    for (edge incoming : block->preds)
      if (auto before = after.find(incoming->src); before != after.end())
        for (auto [tag, share] : before->second) {
          double weight =
              share *
              (1e-9 + incoming->count().to_sreal_scale(strip.loop->header->count).to_double());
          shares[tag | bits] += weight;
          total += weight;
        }
    for (auto &entry : shares)
      entry.second /= total;
    after[block] = block == strip.loop->header ? Shares{{bits, 1}} : shares;
  }
  std::vector<std::pair<double, unsigned>> ranked;
  for (auto [tag, share] : after[strip.loop->latch])
    if (tag != 0)
      ranked.emplace_back(-share, tag);
  std::sort(ranked.begin(), ranked.end());
  std::vector<unsigned> hottest;
  for (size_t i = 0; i < std::min(ranked.size(), hot_path_count); i++)
    hottest.push_back(ranked[i].second);
  return hottest;
}

bool is_cheaper(const FunctionInfo &info, const std::vector<Job> &jobs, const Strip &strip) {
  double singly = 0, together = opening_runs(info, strip) * opening_cycles(strip) +
                                info.runs(strip.loop->header) * costs::strip_step;
  for (size_t member = 0; member < strip.members.size(); member++) {
    const Job &job = jobs[strip.members[member]];
    double runs = info.runs(job.predicate.region.head);
    singly += runs * (handover_cycles(job) + operand_cycles(job.predicate));
    together +=
        runs * (costs::tag + costs::word * static_cast<double>(strip.recorded[member].size()));
  }
  return together < singly;
}

std::optional<Strip> plan_strip(const FunctionInfo &info, const std::vector<Job> &jobs,
                                class loop *loop) {
  const Options &options = info.options();
  Strip strip;
  strip.loop = loop;
  strip.members = members_of(loop, jobs);
  if (strip.members.empty() || !loop->latch)
    return std::nullopt;
  sort_operands(info, jobs, strip);
  if (strip.invariants.size() + strip.inductions.size() > max_fixed_operands ||
      !choose_length(info, strip))
    return std::nullopt;
  size_t tagged = strip.members.size() - popcount_hwi(strip.speculated);
  if (options.enabled(Step::paths) && tagged > 1)
    strip.hot_paths = hottest_paths(info, jobs, strip);
  bool has_purpose = strip.is_plain || options.enabled(Step::speculate) || !strip.hot_paths.empty();
  if (!has_purpose || (options.enabled(Step::assign) && !is_cheaper(info, jobs, strip)))
    return std::nullopt;
  return strip;
}

} // namespace

double opening_cycles(const Strip &strip) {
  return costs::strip +
         costs::word * static_cast<double>(strip.invariants.size() + strip.inductions.size());
}

double opening_runs(const FunctionInfo &info, const Strip &strip) {
  return info.runs(strip.loop->header) / std::min<double>(strip.length, info.trips(strip.loop));
}

std::vector<Strip> plan_strips(const FunctionInfo &info, const std::vector<Job> &jobs) {
  std::vector<Strip> strips;
  std::unordered_set<class loop *> tried;
  for (const Job &job : jobs)
    if (class loop *loop = job.predicate.region.head->loop_father;
        loop_outer(loop) && tried.insert(loop).second)
      if (std::optional<Strip> strip = plan_strip(info, jobs, loop))
        strips.push_back(std::move(*strip));
  return strips;
}

} // namespace sidecheck::behind
