// SPDX-License-Identifier: GPL-3.0-or-later
#include "verify/joins.h"

#include "verify/closed-lists.h"
#include "verify/walk.h"

#define SIDECHECK_ABI_CONSTANTS_ONLY
#include "../runtime/abi.h"

namespace sidecheck::verify {
namespace {

bool settles_jobs(const gimple *statement) {
  return callee_of(statement) == "sidecheck_join" || callee_of(statement) == "sidecheck_failing";
}

bool is_pending_flag(tree value) {
  gimple *definition = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
  if (!definition || !gimple_assign_load_p(definition))
    return false;
  HOST_WIDE_INT offset, size;
  bool is_reversed;
  tree base =
      get_ref_base_and_extent_hwi(gimple_assign_rhs1(definition), &offset, &size, &is_reversed);
  return base && VAR_P(base) && DECL_NAME(base) && id_equal(DECL_NAME(base), "sidecheck_thread") &&
         offset == SIDECHECK_THREAD_PENDING * BITS_PER_UNIT;
}

// By GCC's alias oracle alone.
bool may_reach(gimple *store, const LazyMemory &read) {
  ao_ref memory;
  if (read.reference)
    ao_ref_init(&memory, read.reference);
  else if (read.pointer)
    ao_ref_init_from_ptr_and_size(&memory, read.pointer, NULL_TREE);
  else
    return !is_gimple_assign(store) ||
           ref_maybe_used_by_stmt_p(read.reader, gimple_assign_lhs(store));
  return stmt_may_clobber_ref_p_1(store, &memory);
}

// Whether BLOCK ends in an added test, one of whose outcomes is to join at once.
bool ends_in_overlap_test(const Correspondence &code, basic_block block) {
  if (EDGE_COUNT(block->succs) != 2 || !code.is_added(gsi_stmt(gsi_last_nondebug_bb(block))))
    return false;
  bool can_join = false;
  flood(block, [&](basic_block visited) -> std::vector<edge> {
    if (visited != block)
      for (const gimple *statement : statements_of(visited)) {
        can_join |= settles_jobs(statement);
        if (!code.is_added(statement))
          return {};
      }
    return live_successors(visited);
  });
  return can_join;
}

void verify_overtaking(gimple *statement, const JobMarks &job, bool has_passed_test) {
  if (is_fence(statement))
    broken(3, "a job may be pending at a fence", statement);
  if (!gimple_vdef(statement) || is_sanitizer_test(statement) || job.proofs.count(statement) != 0 ||
      job.is_tested_first || (has_passed_test && job.tested.count(statement) != 0))
    return;
  for (const LazyMemory &read : job.reads)
    if (may_reach(statement, read))
      broken(3, "a job may be pending at a store to what it reads", statement);
}

} // namespace

// The walk is made twice: once as far as the overlap tests, and then past them.
void verify_joins(const Correspondence &code, const JobMarks &job) {
  for (bool has_passed_test : {false, true})
    flood(job.sent, [&](basic_block block) -> std::vector<edge> {
      if (std::count(job.ends.begin(), job.ends.end(), block) != 0)
        return {};
      for (gimple *statement : statements_of(block))
        if (settles_jobs(statement))
          return {};
        else if (!code.is_added(statement))
          verify_overtaking(statement, job, has_passed_test);
      if (edge idle = edge_if_equal(block, is_pending_flag))
        return {EDGE_SUCC(block, EDGE_SUCC(block, 0) == idle ? 1 : 0)};
      if (!has_passed_test && ends_in_overlap_test(code, block))
        return {};
      return live_successors(block);
    });
}

} // namespace sidecheck::verify
