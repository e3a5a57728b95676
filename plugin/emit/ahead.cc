// SPDX-License-Identifier: GPL-3.0-or-later
//   if (long enough && guard && (handle = sidecheck_ahead_begin(scan, ...)))
//     for (k = 0; (watermark = sidecheck_ahead_next(handle, k)) != k;)
//       do
//         the body, without checks or exits
//       while (++k != watermark);
//   the original loop, from iteration k
//
// The original loop does whatever is left: it ends at once, takes an exit, or fails a check. So the
// check-free copy has one way out, and there the helper has already let go.
#include "emit/ahead.h"

#include "emit/blocks.h"
#include "emit/code.h"
#include "emit/frame.h"
#include "emit/guard.h"
#include "emit/removal.h"
#include "emit/runtime.h"
#include "emit/scan.h"
#include "emit/versioning.h"

namespace sidecheck {
namespace {

// Returns a new variable that holds them.
tree pack_live_ins(const Scan &scan, Loop *nest, const std::vector<tree> &steps, Code &code) {
  std::vector<tree> words = scan.live_ins;
  for (tree variable : scan.variables)
    words.push_back(build_fold_addr_expr(variable));
  for (size_t i = 0; i < steps.size(); i++) {
    tree initial = PHI_ARG_DEF_FROM_EDGE(scan.inductions[i].phi, loop_preheader_edge(nest));
    words.push_back(fold_convert(uint64_type_node, unshare_expr(initial)));
    words.push_back(fold_convert(uint64_type_node, steps[i]));
  }
  auto length = static_cast<HOST_WIDE_INT>(words.size());
  tree pack = new_buffer(length, "live_ins");
  for (HOST_WIDE_INT i = 0; i < length; i++)
    store_in_job(code, build_fold_addr_expr(pack), i * word_bytes, words[i]);
  return pack;
}

tree count(double number) {
  return build_int_cstu(uint64_type_node, static_cast<uint64_t>(std::max(number, 1.0)));
}

} // namespace

AheadEmitter::AheadEmitter(const AheadPlan &plan)
    : plan_(plan), scan_function_(outline_scan(plan.scan, plan.context.nest, plan.checks)) {}

void AheadEmitter::copy_loop() {
  copy_ = sidecheck::copy_loop(plan_.context.nest, profile_probability::even());
  for (edge stop : plan_.scan.stops)
    copied_checks_.push_back(copy_.copy_of({final_branch(stop->src), stop, other_successor(stop),
                                            nullptr, Kind::other, Outcome::leaves}));
  for (const Check &check : plan_.checks)
    if (!check.is_branch())
      copied_checks_.push_back(copy_.copy_of(check));
}

void AheadEmitter::connect() {
  Loop *nest = plan_.context.nest;
  tree word = uint64_type_node;
  auto [start, original] = open_edge(loop_preheader_edge(nest));
  original->count = profile_count::zero();

  // The loop's variables pass from strip to strip, and on to the original, in registers.
  struct Carried {
    gphi *original, *copy;
    tree variable;
  };
  std::vector<Carried> carried;
  Code code(start);
  for (auto it = gsi_start_phis(nest->header), copy = gsi_start_phis(copy_.loop->header);
       !gsi_end_p(it); gsi_next(&it), gsi_next(&copy))
    if (tree result = gimple_phi_result(it.phi()); !virtual_operand_p(result)) {
      carried.push_back({it.phi(), copy.phi(), create_tmp_reg(TREE_TYPE(result))});
      code.write(carried.back().variable,
                 unshare_expr(PHI_ARG_DEF_FROM_EDGE(it.phi(), loop_preheader_edge(nest))));
    }

  // AEC - DCC > 0, with the trip count as the unknown.
  GuardEmitter guard(plan_.context, code.block());
  guard.require(plan_.may_measure, original, profile_probability::likely());
  tree distance = guard.word_of(plan_.distance);
  code.resume(guard.block());
  code.jump_if(LT_EXPR, fold_convert(signed_type_for(word), distance), integer_zero_node, original,
               5);
  tree trips = code.value(fold_build2(
      PLUS_EXPR, word,
      fold_build2(TRUNC_DIV_EXPR, word, fold_convert(word, distance), count(plan_.stride.get_d())),
      build_one_cst(word)));
  code.jump_if(LT_EXPR, fold_build2(MULT_EXPR, word, trips, count(plan_.aec - plan_.dcc)),
               code.read(min_job_cycles()), original, 30);

  guard.resume(code.block());
  guard.require(plan_.guard, original, profile_probability::likely());
  std::vector<tree> steps;
  steps.reserve(plan_.scan.inductions.size());
  for (const Scan::Induction &induction : plan_.scan.inductions)
    steps.push_back(guard.word_of(induction.step));
  code.resume(guard.block());
  tree live_ins = pack_live_ins(plan_.scan, nest, steps, code);
  tree handle = code.call(ahead_begin_function(),
                          {build_fold_addr_expr(scan_function_), build_fold_addr_expr(live_ins),
                           fold_convert(word, DECL_SIZE_UNIT(live_ins)), trips, count(plan_.strip),
                           count(plan_.scan_cycles)});
  end_life(code, live_ins);
  code.jump_if(EQ_EXPR, handle, null_pointer_node, original, 10);
  tree position = create_tmp_reg(word, "position");
  code.write(position, build_zero_cst(word));

  basic_block next_strip = code.new_label();
  code.jump(next_strip);
  code.resume(next_strip);
  tree watermark = code.call(ahead_next_function(), {handle, code.read(position)});
  code.jump_if(EQ_EXPR, watermark, code.read(position), original, 10);
  Code resumed(original);
  edge resumption = single_succ_edge(original);
  for (const Carried &one : carried) {
    SET_USE(PHI_ARG_DEF_PTR_FROM_EDGE(one.copy, loop_preheader_edge(copy_.loop)),
            code.read(one.variable));
    SET_USE(PHI_ARG_DEF_PTR_FROM_EDGE(one.original, resumption), resumed.read(one.variable));
  }
  enter_fallback(code.block(), copy_.loop, nullptr);

  std::vector<tree> latch_values;
  latch_values.reserve(carried.size());
  for (const Carried &one : carried)
    latch_values.push_back(
        unshare_expr(PHI_ARG_DEF_FROM_EDGE(one.copy, loop_latch_edge(copy_.loop))));
  basic_block again;
  Code latch = Code::on_edge(loop_latch_edge(copy_.loop), again);
  latch.write(position, fold_build2(PLUS_EXPR, word, latch.read(position), build_one_cst(word)));
  latch.jump_if(NE_EXPR, latch.read(position), watermark, again, 98);
  for (size_t i = 0; i < carried.size(); i++)
    latch.write(carried[i].variable, latch_values[i]);
  latch.jump(next_strip);

  remove_checks(copied_checks_);
  conceal_frame_changes();
}

} // namespace sidecheck
