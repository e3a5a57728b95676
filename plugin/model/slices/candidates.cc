// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slices/candidates.h"

#include "model/slices/region.h"

namespace sidecheck::behind {
namespace {

class CandidateFilter {
public:
  bool may_be_costly(const Check &check);

private:
  void find_working_loops();
  bool may_be_predicate(class loop *loop);

  // The loops that have a side effect, or compute something that the program returns or stores.
  std::optional<std::unordered_set<class loop *>> working_loops_;
};

void CandidateFilter::find_working_loops() {
  working_loops_.emplace();
  auto_bitmap seen;
  std::vector<gimple *> queue;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    if (EDGE_COUNT(block->succs) != 0)
      for_each_statement(block, [&](gimple *statement) {
        Obstacle obstacle = obstacle_in(statement, effects_of(statement));
        for (class loop *loop = obstacle ? block->loop_father : nullptr;
             loop && working_loops_->insert(loop).second;)
          loop = loop_outer(loop);
        if (obstacle.cause == Obstacle::Cause::store || is_a<greturn *>(statement))
          queue.push_back(statement);
      });
  while (!queue.empty()) {
    gimple *statement = queue.back();
    queue.pop_back();
    if (is_a<gphi *>(statement) && bb_loop_header_p(gimple_bb(statement)))
      working_loops_->insert(gimple_bb(statement)->loop_father);
    for (tree name : operands_of(statement))
      if (!SSA_NAME_IS_DEFAULT_DEF(name) && bitmap_set_bit(seen, SSA_NAME_VERSION(name)))
        queue.push_back(SSA_NAME_DEF_STMT(name));
  }
}

bool CandidateFilter::may_be_predicate(class loop *loop) {
  if (!working_loops_)
    find_working_loops();
  return working_loops_->count(loop) == 0;
}

bool CandidateFilter::may_be_costly(const Check &check) {
  constexpr size_t farthest = 32;
  if (check.kind == Kind::bounds || check.kind == Kind::null || check.kind == Kind::divisor)
    return false;
  std::vector<tree> names = operands_of(check.statement);
  for (size_t next = 0; next < std::min(names.size(), farthest); next++) {
    gimple *definition = SSA_NAME_DEF_STMT(names[next]);
    basic_block block = gimple_bb(definition);
    if (is_a<gphi *>(definition)) {
      if (block != block->loop_father->header ||
          !flow_bb_inside_loop_p(block->loop_father, check.block()) ||
          may_be_predicate(block->loop_father))
        return true;
    } else if (block) {
      if (is_gimple_call(definition) || FLOAT_TYPE_P(TREE_TYPE(names[next])) ||
          !mentions_in(definition).empty())
        return true;
      for (tree name : operands_of(definition))
        names.push_back(name);
    }
  }
  return names.size() > farthest;
}

} // namespace

std::vector<Check> possibly_costly(const std::vector<Check> &checks) {
  CandidateFilter filter;
  std::vector<Check> costly;
  std::copy_if(checks.begin(), checks.end(), std::back_inserter(costly),
               [&](const Check &check) { return filter.may_be_costly(check); });
  return costly;
}

} // namespace sidecheck::behind
