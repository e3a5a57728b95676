// SPDX-License-Identifier: GPL-3.0-or-later
// The parts of a guard that call a routine to read many bytes: of data, or of their shadow.
#include "emit/code.h"
#include "emit/guard.h"
#include "emit/routines.h"
#include "model/cfg/blocks.h"

namespace sidecheck {
namespace {

constexpr const char *small_data = "data so small that nothing in the strip can overflow";

tree as_signed(tree value) {
  return fold_convert(signed_type_for(uint64_type_node), value);
}

} // namespace

void write_routines_for(const Guard &guard) {
  guard.for_each_test([](const Guard &test) {
    if (test.data)
      magnitude_routine(test.data->type);
    else if (test.shadow)
      shadow_routine();
  });
}

void GuardEmitter::fail_if(Code &code, tree_code test, tree left, tree right, basic_block otherwise,
                           int percent, const char *need) {
  basic_block block = code.block();
  code.jump_if(test, left, right, otherwise, percent);
  if (gcond *branch = final_branch(block))
    needs_[branch] = need;
}

// Data that fail one scan are likely to fail the next. After each failure in a row, twice as many
// strips go without.
void GuardEmitter::back_off(Code &code, basic_block otherwise) {
  skips_ = create_tmp_reg(uint64_type_node, "skips");
  penalty_ = create_tmp_reg(uint64_type_node, "penalty");
  for (tree variable : {skips_, penalty_})
    gsi_insert_on_edge_immediate(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)),
                                 gimple_build_assign(variable, u64(0)));
  tree skips = code.read(skips_), penalty = code.read(penalty_);
  code.write(skips_, modular(MINUS_EXPR, skips, u64(1)));
  fail_if(code, NE_EXPR, skips, u64(0), otherwise, 2, small_data);
  code.write(skips_, penalty);
  code.write(penalty_, modular(PLUS_EXPR, modular(PLUS_EXPR, penalty, penalty), u64(1)));
}

void GuardEmitter::note_success() {
  for (tree variable : {skips_, penalty_})
    if (variable)
      Code(block_).write(variable, u64(0));
}

void GuardEmitter::require(const DataScan &scan, basic_block otherwise) {
  tree first = word_of(scan.first), last = word_of(scan.last);
  Code code(block_);
  long stride = std::abs(scan.step),
       least = CEIL(std::max(scan_block_bytes - scan.span, 0L), stride);
  fail_if(code, GT_EXPR, modular(MINUS_EXPR, last, u64(least)), u64(page_bytes), otherwise, 2,
          "a strip long enough to be worth a scan");
  tree travel = code.value(modular(MULT_EXPR, last, u64(stride)));
  tree bytes = code.value(modular(PLUS_EXPR, travel, u64(scan.span)));
  tree start = code.value(modular(MINUS_EXPR, first, scan.step < 0 ? travel : u64(0)));
  fail_if(code, GT_EXPR,
          modular(PLUS_EXPR, modular(BIT_AND_EXPR, start, u64(page_bytes - 1)), bytes),
          u64(page_bytes), otherwise, 1, "data that lie within one page");
  if (!skips_)
    back_off(code, otherwise);
  tree found = code.call(magnitude_routine(scan.type), {start, bytes});
  needs_[SSA_NAME_DEF_STMT(found)] = small_data;
  tree deficit = u64(0), magnitude = found;
  if (!TYPE_UNSIGNED(scan.type)) {
    magnitude = code.value(fold_build1(ABSU_EXPR, uint64_type_node, as_signed(found)));
    tree sign =
        fold_build2(RSHIFT_EXPR, signed_type_for(uint64_type_node), as_signed(found), u64(63));
    deficit = code.value(modular(BIT_AND_EXPR, magnitude, sign));
  }
  extremes_[scan.extremes.magnitude] = magnitude;
  extremes_[scan.extremes.deficit] = deficit;
  block_ = code.block();
}

void GuardEmitter::require(const ShadowScan &scan, basic_block otherwise) {
  auto extreme = [&](tree_code code, const std::vector<Polynomial> &candidates) {
    tree result = as_signed(word_of(candidates[0]));
    for (size_t i = 1; i < candidates.size(); i++)
      result = fold_build2(code, TREE_TYPE(result), result, as_signed(word_of(candidates[i])));
    return Code(block_).value(fold_convert(uint64_type_node, result));
  };
  tree start = extreme(MIN_EXPR, scan.starts), end = extreme(MAX_EXPR, scan.ends);
  tree trips = word_of(scan.trips.value_or(1));
  Code code(block_);
  // A clean range lies within one object, so its start tells whether that is one of these.
  tree low = u64(-1), high = u64(0);
  for (tree variable : scan.scoped) {
    tree address = build_fold_addr_expr(variable);
    low = code.value(modular(MIN_EXPR, low, address));
    high =
        code.value(modular(MAX_EXPR, high, modular(PLUS_EXPR, address, DECL_SIZE_UNIT(variable))));
  }
  if (!scan.scoped.empty())
    fail_if(code, LT_EXPR, modular(MINUS_EXPR, start, low), modular(MINUS_EXPR, high, low),
            otherwise, 1, "no access to a variable whose scope ends in the loop");
  if (scan.remembered_in) {
    require_remembering(code, scan, start, end, trips, otherwise);
  } else {
    require_enough_trips(code, scan, trips, otherwise);
    require_dense(code, scan, modular(MINUS_EXPR, end, start), trips, otherwise);
    require_clean(code, start, end, otherwise);
  }
  block_ = code.block();
}

// The rows of a sparse matrix are short, and each starts where the last has ended. A range that
// continues the one known to be clean is scanned some way past its end, so that the next few rows
// need no scan. That way shrinks once it has met the end of the array.
void GuardEmitter::require_remembering(Code &code, const ShadowScan &scan, tree start, tree end,
                                       tree trips, basic_block otherwise) {
  auto variable = [&](const char *name, HOST_WIDE_INT first) {
    tree result = create_tmp_reg(uint64_type_node, name);
    gsi_insert_on_edge_immediate(loop_preheader_edge(scan.remembered_in),
                                 gimple_build_assign(result, u64(first)));
    return result;
  };
  tree clean_start = variable("clean_start", 0), clean_end = variable("clean_end", 0),
       reach = variable("reach", page_bytes);
  basic_block passed = code.new_label(), apart = code.new_label(), last_part = code.new_label(),
              exact = code.new_label();
  tree known_end = code.read(clean_end), from = create_tmp_reg(uint64_type_node, "from");
  code.jump_if(LT_EXPR, as_signed(start), as_signed(code.read(clean_start)), apart, 10);
  code.jump_if(LE_EXPR, as_signed(end), as_signed(known_end), passed, 80);
  code.jump_if(GT_EXPR, as_signed(start), as_signed(known_end), apart, 30);
  require_dense(code, scan, modular(MINUS_EXPR, end, known_end), trips, otherwise);
  tree further = code.value(modular(PLUS_EXPR, end, code.read(reach)));

  code.jump_if(NE_EXPR, code.call(shadow_routine(), {known_end, further}), u64(0), last_part, 5);
  code.write(clean_end, further);
  code.jump(passed);

  code.resume(last_part);
  code.write(reach, modular(RSHIFT_EXPR, code.read(reach), u64(3)));
  code.write(from, known_end);
  code.jump(exact);

  code.resume(apart);
  code.write(clean_start, end);
  code.write(clean_end, end);
  require_enough_trips(code, scan, trips, otherwise);
  require_dense(code, scan, modular(MINUS_EXPR, end, start), trips, otherwise);
  code.write(from, start);
  code.jump(exact);

  code.resume(exact);
  require_clean(code, code.read(from), end, otherwise);
  code.write(clean_start,
             fold_convert(uint64_type_node,
                          fold_build2(MIN_EXPR, TREE_TYPE(as_signed(start)), as_signed(start),
                                      as_signed(code.read(clean_start)))));
  code.write(clean_end, end);
  code.jump(passed);
  code.resume(passed);
}

void GuardEmitter::require_enough_trips(Code &code, const ShadowScan &scan, tree trips,
                                        basic_block otherwise) {
  if (scan.trips && scan.least_trips > 1)
    fail_if(code, LT_EXPR, as_signed(trips), u64(scan.least_trips), otherwise, 2,
            "enough iterations to be worth a scan");
}

void GuardEmitter::require_dense(Code &code, const ShadowScan &scan, tree bytes, tree trips,
                                 basic_block otherwise) {
  fail_if(code, GT_EXPR, as_signed(modular(MINUS_EXPR, bytes, u64(page_bytes))),
          fold_build2(MAX_EXPR, signed_type_for(uint64_type_node),
                      as_signed(modular(MULT_EXPR, trips, u64(scan.bytes_per_trip))),
                      as_signed(u64(0))),
          otherwise, 1, "accesses close enough together to be worth a scan");
}

void GuardEmitter::require_clean(Code &code, tree start, tree end, basic_block otherwise) {
  fail_if(code, NE_EXPR, code.call(shadow_routine(), {start, end}), u64(0), otherwise, 1,
          "all the memory that the loop could touch to be valid");
}

} // namespace sidecheck
