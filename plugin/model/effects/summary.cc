// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/effects/summary.h"

#include "model/cfg/blocks.h"
#include "model/cfg/frequency.h"
#include "model/checks/check.h"
#include "model/memory/aliasing.h"
#include "model/slices/costs.h"
#include "model/slices/cycles.h"

namespace sidecheck::behind {
namespace {

// How far ACCESS goes from the address in PARAMETER.
unsigned bytes_from(tree parameter, const Access &access) {
  HOST_WIDE_INT end = -1;
  if (access.pointer == parameter && access.bytes && tree_fits_shwi_p(access.bytes)) {
    end = tree_to_shwi(access.bytes);
  } else if (access.reference) {
    poly_int64 offset, size, most;
    bool is_reversed;
    tree base = get_ref_base_and_extent(access.reference, &offset, &size, &most, &is_reversed);
    HOST_WIDE_INT first, bits;
    if (TREE_CODE(base) == MEM_REF && TREE_OPERAND(base, 0) == parameter &&
        offset.is_constant(&first) && most.is_constant(&bits) && first >= 0 && bits >= 0 &&
        int_cst_value(TREE_OPERAND(base, 1)) >= 0)
      end = int_cst_value(TREE_OPERAND(base, 1)) + CEIL(first + bits, BITS_PER_UNIT);
  }
  return end >= 0 && end < Reach::unknown_bytes ? static_cast<unsigned>(end) : Reach::unknown_bytes;
}

void extend(Reach &reach, const std::vector<Access> &accesses) {
  for (const Access &access : accesses)
    for (tree origin : origins_of(access)) {
      if (is_local_variable(origin))
        continue;
      if (std::optional<unsigned> index = parameter_index(origin)) {
        reach.arguments |= 1U << *index;
        reach.bytes = std::max(reach.bytes, bytes_from(origin, access));
      } else {
        reach.anything = true;
      }
    }
}

bool names_thread_local(gimple *statement) {
  auto visit = [](gimple *, tree object, tree, void *) {
    tree base = get_base_address(object);
    return base && VAR_P(base) && DECL_THREAD_LOCAL_P(base);
  };
  return walk_stmt_load_store_addr_ops(statement, nullptr, visit, visit, visit);
}

// The linker may prefer a copy from another file, whose failure paths settle nothing.
bool failure_paths_will_settle(const Options &options) {
  return options.mode >= Mode::fenced && !DECL_EXTERNAL(current_function_decl) &&
         !DECL_COMDAT(current_function_decl) && !DECL_WEAK(current_function_decl);
}

void add_statement(gimple *statement, Effects &summary) {
  if (is_gimple_debug(statement))
    return;
  Effects effects = is_a<greturn *>(statement) ? Effects::none() : effects_of(statement);
  // The caller has a frame of its own, and the writes are looked at one by one below.
  effects.is_frame_bound = effects.may_retype = false;
  effects.is_thread_bound |= names_thread_local(statement);
  summary.add_flags(effects);
  extend(summary.reads, reads_of(statement));
  std::vector<Access> writes = writes_of(statement);
  extend(summary.writes, writes);
  for (const Access &write : writes) {
    summary.may_scatter |= is_scattered(write);
    std::vector<tree> origins = origins_of(write);
    summary.may_retype |=
        !std::all_of(origins.begin(), origins.end(), is_local_variable) && !keeps_type(write);
  }
}

double cycles_per_call(bool is_recursive) {
  Frequencies frequencies;
  double total = costs::call;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gimple *statement : statements_in(block)) {
      bool recurs = is_recursive && effects_of(statement).is_recursive;
      total += frequencies.runs(block) * (recurs ? costs::call : cycles(statement));
    }
  return is_recursive ? total * costs::unknown_trips : total;
}

} // namespace

std::vector<basic_block> failure_path(edge failure) {
  std::vector<basic_block> blocks = {failure->dest};
  std::unordered_set<basic_block> seen = {failure->dest};
  for (size_t next = 0; next < blocks.size(); next++)
    for (edge onward : blocks[next]->succs)
      if (!(onward->flags & EDGE_COMPLEX) && seen.insert(onward->dest).second)
        blocks.push_back(onward->dest);
  return blocks;
}

Effects summarise(const Options &options, bool is_recursive) {
  Effects summary = Effects::none();
  // Whether a call returns is left to GCC, which knows which loops end.
  summary.may_not_return = summary.may_fault = true;
  summary.is_recursive = summary.is_unbounded = is_recursive;
  summary.is_fence = TREE_THIS_VOLATILE(current_function_decl) || cfun->calls_setjmp ||
                     cfun->has_nonlocal_label || cfun->stdarg;
  // GCC takes an allocator's result for new memory, though a pending job may still be reading it.
  summary.is_fence |= DECL_IS_MALLOC(current_function_decl);

  // A failure path that ends the process starts by settling earlier jobs, on the owner's thread. So
  // only its reads matter, which may be made late.
  std::unordered_set<basic_block> failing;
  for (const Check &check : find_checks(cfun, options))
    if (check.is_branch() && check.outcome == Outcome::ends_process &&
        !failing.count(check.failure->dest))
      for (basic_block block : failure_path(check.failure))
        failing.insert(block);
  summary.may_fail = !failing.empty();
  // Making so many paths settle would cost more code than a join before each call.
  constexpr size_t max_failing_blocks = 64;
  if (failing.size() > max_failing_blocks)
    return Effects::of_unknown_call();

  basic_block block;
  FOR_EACH_BB_FN (block, cfun) {
    for (auto it = gsi_start_phis(block); !gsi_end_p(it); gsi_next(&it))
      summary.is_thread_bound |= names_thread_local(it.phi());
    for (gimple *statement : statements_in(block)) {
      if (failing.count(block))
        extend(summary.reads, reads_of(statement));
      else
        add_statement(statement, summary);
      if (summary.may_divert)
        return Effects::of_unknown_call();
    }
  }
  summary.is_fence |= summary.may_fail && !failure_paths_will_settle(options);
  for (class loop *loop : loops_list(cfun, 0))
    summary.is_unbounded |= Frequencies::is_guess(loop);
  for (tree parameter = DECL_ARGUMENTS(current_function_decl); parameter;
       parameter = DECL_CHAIN(parameter))
    summary.pointer_parameters += POINTER_TYPE_P(TREE_TYPE(parameter)) ? 1 : 0;
  summary.cycles = cycles_per_call(is_recursive);
  return summary;
}

} // namespace sidecheck::behind
