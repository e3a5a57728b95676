// SPDX-License-Identifier: GPL-3.0-or-later
#include "verify/correspondence.h"

#include "verify/closed-lists.h"
#include "verify/walk.h"

namespace sidecheck::verify {
namespace {

bool is_constant_branch(const gimple *statement) {
  const auto *branch = dyn_cast<const gcond *>(statement);
  return branch && (gimple_cond_true_p(branch) || gimple_cond_false_p(branch));
}

bool computes_in_registers(const gimple *statement) {
  return is_gimple_assign(statement) && !gimple_vuse(statement);
}

// Whether PLAIN is `memcpy(a, b, n)` where FORTIFIED is `__memcpy_chk(a, b, n, room)`, or the like.
bool is_unfortified(const gimple *plain, const gimple *fortified) {
  if (!gimple_call_builtin_p(plain, BUILT_IN_NORMAL) ||
      !gimple_call_builtin_p(fortified, BUILT_IN_NORMAL) ||
      gimple_call_num_args(plain) >= gimple_call_num_args(fortified))
    return false;
  for (unsigned i = 0; i < gimple_call_num_args(plain); i++)
    if (gimple_call_arg(plain, i) != gimple_call_arg(fortified, i))
      return false;
  return "__" + library_name_of(plain) + "_chk" == library_name_of(fortified);
}

} // namespace

Correspondence::Correspondence(const Baseline &before, const LoopMarks &marks)
    : before_(before), marks_(marks), removed_(marks.proved) {
  for (const CheckFreeCopy &copy : marks.copies)
    removed_.insert(copy.removed.begin(), copy.removed.end());
  std::vector<gimple *> unmatched = added_statements();
  auto classify = [&](const gimple *version) {
    const gimple *original = original_of(version);
    if (removed_.count(version) != 0 && before[original].result)
      unchecked_results_.insert(reinterpret_cast<uintptr_t>(before[original].result));
    if (gimple_bb(version))
      return;
    if (removed_.count(version) != 0)
      find_replacement(version, unmatched);
    if (with_replacement_.count(version) == 0)
      deleted_.insert(original);
  };
  std::for_each(before.statements().begin(), before.statements().end(), classify);
  for (auto [copy, original] : marks.originals)
    classify(copy);
  for (const gimple *test : marks.bypassed)
    find_bypass(test);
}

void Correspondence::find_bypass(const gimple *test) {
  basic_block block = gimple_bb(test);
  if (!block || !single_succ_p(block) || statements_of(block).size() != 1)
    return;
  for (edge way : single_succ(block)->preds)
    if (way == edge_if_equal(way->src, integer_zerop) && is_added(statements_of(way->src).back()))
      bypasses_.insert(way);
}

void Correspondence::find_replacement(const gimple *check, std::vector<gimple *> &unmatched) {
  tree result = before_[original_of(check)].result ? gimple_get_lhs(check) : NULL_TREE;
  const gimple *found = nullptr;
  if (is_checked_arithmetic(check)) {
    found = result && TREE_CODE(result) == SSA_NAME ? SSA_NAME_DEF_STMT(result) : nullptr;
  } else if (gimple_call_builtin_p(check, BUILT_IN_NORMAL)) {
    for (gimple *&candidate : unmatched)
      if (!found && candidate && is_unfortified(candidate, check))
        found = std::exchange(candidate, nullptr);
  }
  if (!found || !gimple_bb(found))
    return;
  replaced_[found] = check;
  with_replacement_.insert(check);
}

const gimple *Correspondence::original_of(const gimple *statement) const {
  if (auto found = replaced_.find(statement); found != replaced_.end())
    statement = found->second;
  if (auto found = marks_.originals.find(statement); found != marks_.originals.end())
    statement = found->second;
  return before_.has(statement) ? statement : nullptr;
}

std::vector<gimple *> Correspondence::added_statements() const {
  std::vector<gimple *> added;
  for (gimple *statement : all_statements())
    if (is_added(statement))
      added.push_back(statement);
  return added;
}

std::vector<const gimple *> Correspondence::reached_from(basic_block block) const {
  std::vector<const gimple *> reached;
  flood(block, [&](basic_block visited) -> std::vector<edge> {
    if (visited == EXIT_BLOCK_PTR_FOR_FN(cfun))
      reached.push_back(nullptr);
    for (const gimple *statement : statements_of(visited))
      if (!is_added(statement)) {
        reached.push_back(statement);
        return {};
      }
    return ways_on_from(visited);
  });
  return reached;
}

// A bypass ends where its test does, so the path through the test speaks for both.
std::vector<edge> Correspondence::ways_on_from(basic_block block) const {
  std::vector<edge> ways;
  for (edge way : live_successors(block))
    if (bypasses_.count(way) == 0)
      ways.push_back(way);
  return ways;
}

void Correspondence::verify_statements() const {
  for (const gimple *statement : before_.statements())
    verify_version(statement);
  for (auto [copy, original] : marks_.originals)
    verify_version(copy);
}

void Correspondence::verify_version(const gimple *version) const {
  const gimple *original = original_of(version);
  if (removed_.count(version) != 0)
    return verify_removal(version);
  if (!gimple_bb(version)) {
    if (!is_observable_checkpoint(version))
      broken(1, "a statement is gone that the plan does not name", version);
    return;
  }
  if (fingerprint_of(version) == before_[original].fingerprint ||
      marks_.strip_exits.count(version) != 0)
    return;
  if (!computes_in_registers(version) ||
      (marks_.preloaded.count(version) == 0 && !widens_removed_arithmetic(original)))
    broken(1, "a statement has changed that the plan does not name", version);
}

void Correspondence::verify_removal(const gimple *check) const {
  bool is_sound = gimple_bb(check)
                      ? is_constant_branch(check) ||
                            (computes_in_registers(check) && !is_checked_arithmetic(check))
                      : with_replacement_.count(check) != 0 || is_sanitizer_test(check);
  if (!is_sound)
    broken(1, "a check that the plan names is still there, or has taken its work along", check);
}

// Once a sum is known not to overflow, it may be computed in the type that it is converted to.
bool Correspondence::widens_removed_arithmetic(const gimple *original) const {
  const Fingerprint &was = before_[original].fingerprint;
  return was.size() == 3 && was[0] == GIMPLE_ASSIGN &&
         CONVERT_EXPR_CODE_P(static_cast<tree_code>(was[1])) &&
         unchecked_results_.count(was[2]) != 0;
}

void Correspondence::verify_paths() const {
  basic_block block;
  FOR_EACH_BB_FN (block, cfun) {
    const gimple *previous = nullptr;
    std::vector<gimple *> statements = statements_of(block);
    for (const gimple *statement : statements)
      if (!is_added(statement)) {
        if (previous)
          verify_step(previous, 0, statement);
        previous = statement;
      }
    if (!previous || marks_.strip_exits.count(previous) != 0)
      continue;
    for (edge way : ways_on_from(block))
      for (const gimple *next : reached_from(way->dest))
        verify_step(previous, previous == statements.back() ? label_of(way) : 0, next);
  }
}

void Correspondence::verify_step(const gimple *from, int label, const gimple *to) const {
  const gimple *source = original_of(from), *target = to ? original_of(to) : nullptr;
  for (auto [own_label, next] : before_[source].successors) {
    if (own_label != label)
      continue;
    for (Statements passed; next && next != target && deleted_.count(next) != 0 &&
                            !before_[next].successors.empty() && passed.insert(next).second;)
      next = before_[next].successors.front().statement;
    if (next == target)
      return;
  }
  if (!target || !can_repeat(target, source))
    broken(1, "a statement leads to another than its original did", from);
}

// A guard for one iteration follows the loop's exit test, which the fallback makes a second time.
bool Correspondence::can_repeat(const gimple *first, const gimple *last) const {
  for (const gimple *statement = first; !gimple_vdef(statement);) {
    if (statement == last)
      return is_a<const gcond *>(last);
    const std::vector<Baseline::Successor> &onward = before_[statement].successors;
    if (onward.size() != 1 || !onward.front().statement ||
        before_[onward.front().statement].block != before_[first].block ||
        onward.front().statement == first)
      break;
    statement = onward.front().statement;
  }
  return false;
}

} // namespace sidecheck::verify
