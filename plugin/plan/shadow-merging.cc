// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/shadow-merging.h"

#include "model/cfg/blocks.h"
#include "model/memory/shadow.h"
#include "model/values/values.h"
#include "plan/payoff.h"
#include "plan/proof.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

constexpr long granule_bytes = 8;
constexpr long widest_group = 8 * granule_bytes; // One word of shadow.
constexpr size_t max_remembered = 24;
constexpr size_t max_blocks_between = 64;
// A group's own test costs nearly as much as two of its members save.
constexpr double least_members_run = 2.6;

// Bytes that a test has looked at, and whose shadow has not changed since.
struct Seen {
  Polynomial address;
  long size;
  long alignment = 1;          // That the test took for granted.
  std::optional<size_t> group; // That the test leads.
};

class Merger {
public:
  Merger(function *fun, const Options &options, const std::vector<Check> &open)
      : options_(options), layout_(fun), values_(layout_) {
    for (const Check &check : open)
      if (check.rule && check.rule->passes_if_clean)
        open_.emplace(check.statement, check);
    for (basic_block block : layout_.blocks_of_function()) {
      std::vector<Seen> seen = seen_before(block);
      for (auto it = gsi_start_nondebug_bb(block); !gsi_end_p(it); gsi_next_nondebug(&it))
        visit(gsi_stmt(it), seen);
      seen_after_[block] = std::move(seen);
    }
  }

  ShadowMergingPlan plan;

private:
  // What the immediate dominator has seen, less what may change on the way from there.
  std::vector<Seen> seen_before(basic_block block) {
    basic_block dominator = get_immediate_dominator(CDI_DOMINATORS, block);
    std::vector<Seen> seen = seen_after_[dominator];
    std::vector<basic_block> between;
    for (size_t next = 0; next <= between.size() && !seen.empty(); next++) {
      if (between.size() > max_blocks_between)
        return {};
      for (edge incoming : (next == 0 ? block : between[next - 1])->preds) {
        if (incoming->flags & EDGE_ABNORMAL)
          return {};
        if (incoming->src == dominator || has(between, incoming->src))
          continue;
        between.push_back(incoming->src);
        for (gimple *statement : statements_in(incoming->src))
          forget_what_changes(statement, seen);
      }
    }
    return seen;
  }

  static void forget_what_changes(gimple *statement, std::vector<Seen> &seen) {
    std::optional<ScopeMark> mark = as_scope_mark(statement);
    if (mark ? mark->ends : may_change_shadow(statement))
      seen.clear();
  }

  void visit(gimple *statement, std::vector<Seen> &seen) {
    forget_what_changes(statement, seen);
    auto found = open_.find(statement);
    if (found == open_.end())
      return;
    const Check &check = found->second;
    ShadowedBytes bytes = check.rule->passes_if_clean(statement);
    if (!tree_fits_shwi_p(bytes.size) || tree_to_shwi(bytes.size) > widest_group)
      return;
    Seen own{values_.congruent(bytes.address), tree_to_shwi(bytes.size), bytes.alignment, {}};
    if (options_.enabled(Step::prove) &&
        std::any_of(seen.begin(), seen.end(),
                    [&](const Seen &earlier) { return implies(earlier, own); })) {
      plan.implied.push_back(check);
      return;
    }
    if (options_.enabled(Step::hoist) &&
        std::none_of(seen.rbegin(), seen.rend(),
                     [&](const Seen &earlier) { return join(earlier, own, check); })) {
      own.group = plan.groups.size();
      plan.groups.push_back({{check}, 0, own.size, is_granule(own)});
    }
    remember(std::move(own), seen);
  }

  static void remember(Seen own, std::vector<Seen> &seen) {
    if (seen.size() == max_remembered)
      seen.erase(seen.begin());
    seen.push_back(std::move(own));
  }

  static bool is_granule(const Seen &test) {
    return test.size == granule_bytes && test.alignment >= granule_bytes;
  }

  // GCC's test of an aligned scalar looks at its first granule alone, and that of anything else at
  // its first and last bytes. So it speaks only for tests that start there and look no further.
  static bool implies(const Seen &earlier, const Seen &later) {
    if (later.address != earlier.address)
      return false;
    if (later.size == earlier.size && later.alignment == earlier.alignment)
      return true;
    // Where GCC takes the address for the start of a granule, it ignores its low bits.
    return is_scalar(earlier) && is_scalar(later) && later.size <= earlier.size &&
           (earlier.size >= granule_bytes || earlier.alignment < granule_bytes ||
            later.alignment >= granule_bytes);
  }

  static bool is_scalar(const Seen &test) {
    return pow2p_hwi(test.size) && test.size <= 2 * granule_bytes &&
           test.alignment >= std::min(test.size, granule_bytes);
  }

  bool join(const Seen &leader, const Seen &own, const Check &check) {
    Polynomial distance = own.address - leader.address;
    if (!leader.group || !distance.is_constant() || abs(distance.constant()) > widest_group)
      return false;
    ShadowGroup &group = plan.groups[*leader.group];
    long offset = distance.constant().get_si();
    long start = std::min(group.start, offset), end = std::max(group.end, offset + own.size);
    // Below the pointer itself there may be no shadow to read. What is seldom touched may not be
    // part of the object.
    if (end - start > widest_group || (offset < 0 && own.address.constant() < 0) ||
        frequency(check.block(), group.members[0].block()) < 0.4)
      return false;
    group.members.push_back(check);
    group.start = start;
    group.end = end;
    group.is_of_granules &= is_granule(own) && offset % granule_bytes == 0;
    return true;
  }

  const Options &options_;
  Layout layout_;
  Values values_;
  std::unordered_map<const gimple *, Check> open_;
  std::unordered_map<basic_block, std::vector<Seen>> seen_after_;
};

bool is_not_worth_a_test(const ShadowGroup &group) {
  basic_block first = group.members[0].block();
  double members_run = 0;
  for (const Check &member : group.members)
    members_run += frequency(member.block(), first);
  return members_run < least_members_run || optimize_bb_for_size_p(first);
}

} // namespace

ShadowMergingPlan plan_shadow_merging(function *fun, const Options &options, Ledger &ledger) {
  ShadowMergingPlan plan = Merger(fun, options, ledger.open_checks()).plan;
  erase_if(plan.groups, is_not_worth_a_test);
  for (const Check &check : plan.implied)
    ledger.place(check, Placement::proved, proved_reason);
  for (const ShadowGroup &group : plan.groups)
    for (const Check &member : group.members)
      ledger.place(member, Placement::hoisted, "merged into one test of neighbouring bytes");
  return plan;
}

} // namespace sidecheck
