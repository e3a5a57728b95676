// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/assembly.h"

#include "support/containers.h"

namespace sidecheck {
namespace {

// An edge that control never takes if the guard holds.
struct Escape {
  edge skipped;
  Guard guard;
};

class Assembler {
public:
  Assembler(ScopeAnalysis &analysis, const std::vector<Clause> &clauses)
      : analysis_(analysis), clauses_(clauses) {}

  // Joins clauses from NEXT on, as long as their first DEPTH escapes are those of the first.
  Guard join(size_t &next, size_t depth) {
    std::vector<Guard> parts;
    const std::vector<const Escape *> &shared = escapes_of(clauses_[next].block);
    while (next < clauses_.size()) {
      const std::vector<const Escape *> &own = escapes_of(clauses_[next].block);
      if (own.size() < depth || (depth > 0 && own[depth - 1] != shared[depth - 1]))
        break;
      if (own.size() == depth)
        parts.push_back(clauses_[next++].guard);
      else
        parts.push_back(Guard::any_of({own[depth]->guard, join(next, depth + 1)}));
    }
    return Guard::all_of(std::move(parts));
  }

private:
  // Outermost first.
  const std::vector<const Escape *> &escapes_of(basic_block block) {
    if (auto known = escapes_.find(block); known != escapes_.end())
      return known->second;
    std::vector<const Escape *> found;
    if (block != analysis_.scope.blocks().front()) {
      found = escapes_of(get_immediate_dominator(CDI_DOMINATORS, block));
      if (edge branch = controlling_edge(block))
        if (auto guard = never_taken(branch))
          found.push_back(&storage_.emplace_back(Escape{branch, *guard}));
    }
    return escapes_[block] = found;
  }

  std::optional<Guard> never_taken(edge branch) {
    Scope &scope = analysis_.scope;
    Loop *nest = branch->src->loop_father;
    // If the scope's own loop ends at once, either copy will do.
    if (analysis_.snapshot.is_check(final_branch(branch->src)) ||
        loop_exit_edge_p(scope.nest(), other_successor(branch)))
      return std::nullopt;
    Comparison skips = comparison_on(branch).negated();
    if (!scope.knows_first(skips.left, branch->src) || !scope.knows_first(skips.right, branch->src))
      return std::nullopt;
    bool enters_loop =
        branch->src == nest->header && loop_exit_edge_p(nest, other_successor(branch));
    std::vector<gimple *> statements;
    scope.trace(skips.left, statements);
    scope.trace(skips.right, statements);
    for (gimple *statement : statements) {
      bool may_be_root = is_a<gphi *>(statement) || gimple_assign_load_p(statement);
      bool is_initial =
          enters_loop && is_a<gphi *>(statement) && gimple_bb(statement) == nest->header;
      if (may_be_root && !is_initial && !scope.is_invariant(gimple_get_lhs(statement)))
        return std::nullopt;
    }

    auto tests = analysis_.anticipation.to_compute(skips);
    if (!tests)
      return std::nullopt;
    // No overlap test speaks for an escape.
    for (const Comparison &test : *tests)
      for (tree operand : {test.left, test.right})
        scope.trace(operand, statements);
    for (gimple *statement : statements)
      if (gimple_assign_load_p(statement) && !scope.aliasing_stores(statement).empty())
        return std::nullopt;
    return Guard::all_of({Guard::of(*tests), Guard::of(skips)});
  }

  ScopeAnalysis &analysis_;
  const std::vector<Clause> &clauses_;
  std::deque<Escape> storage_;
  std::unordered_map<basic_block, std::vector<const Escape *>> escapes_;
};

} // namespace

Guard assemble(ScopeAnalysis &analysis, std::vector<Clause> clauses) {
  erase_if(clauses, [](const Clause &clause) { return clause.guard.is_always(); });
  if (clauses.empty())
    return Guard::always();
  std::stable_sort(clauses.begin(), clauses.end(),
                   [](const Clause &a, const Clause &b) { return a.position < b.position; });
  size_t next = 0;
  return Assembler(analysis, clauses).join(next, 0).simplified();
}

} // namespace sidecheck
