// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/behind/parts.h"

#include "model/slices/costs.h"

namespace sidecheck::behind {
namespace {

// A call counts as a loop of unknown length, so that the two can be mixed.
tree units_of_call() {
  return size_int(static_cast<HOST_WIDE_INT>(costs::unknown_trips));
}

} // namespace

PartEmitter::PartEmitter(const std::vector<Stage> &stages, JobLayout &layout) : stages_(stages) {
  if (stages.empty())
    return;
  for (HOST_WIDE_INT offset : {SIDECHECK_JOB_FROM, SIDECHECK_JOB_TO}) {
    HOST_WIDE_INT given = layout.add(sizetype);
    gcc_assert(given == offset);
  }
  for (const Stage &stage : stages)
    lengths_.push_back(stage.loop ? layout.add(sizetype) : 0);
}

tree PartEmitter::write_job(Code &code, tree job) const {
  // One more unit stands for what follows the last stage, so that there is never none.
  tree total = size_int(stages_.empty() ? 0 : 1);
  for (size_t i = 0; i < stages_.size(); i++) {
    tree units = stages_[i].loop ? code.value(stages_[i].trips) : units_of_call();
    if (stages_[i].loop)
      store_in_job(code, job, lengths_[i], units);
    total = word_operation(PLUS_EXPR, total, units);
  }
  return total;
}

void PartEmitter::read_job(Code &code, tree job, tree report) {
  if (stages_.empty())
    return;
  // A report comes only from a run of the whole predicate.
  tree reports = fold_build2(NE_EXPR, boolean_type_node, report, integer_zero_node);
  from_ = code.value(fold_build3(COND_EXPR, sizetype, reports, size_zero_node,
                                 load_from_job(code, job, SIDECHECK_JOB_FROM, sizetype)));
  to_ = code.value(fold_build3(COND_EXPR, sizetype, reports, TYPE_MAX_VALUE(sizetype),
                               load_from_job(code, job, SIDECHECK_JOB_TO, sizetype)));
  tree start = size_zero_node;
  for (size_t i = 0; i < stages_.size(); i++) {
    tree units =
        stages_[i].loop ? load_from_job(code, job, lengths_[i], sizetype) : units_of_call();
    bounds_.push_back({start, units});
    start = code.value(word_operation(PLUS_EXPR, start, units));
  }
}

void PartEmitter::confine(const BlockCopier &copier, basic_block passed) const {
  for (size_t i = 0; i < stages_.size(); i++)
    if (stages_[i].loop)
      confine_loop(stages_[i], bounds_[i], copier, passed);
    else
      confine_call(stages_[i], bounds_[i], copier, passed);
}

void PartEmitter::confine_loop(const Stage &stage, Bounds bounds, const BlockCopier &copier,
                               basic_block passed) const {
  basic_block afterwards;
  Code entry = Code::on_edge(copier.copy_of(stage.entry), afterwards);
  auto iteration_at = [&](tree unit) {
    tree within =
        word_operation(MINUS_EXPR, word_operation(MAX_EXPR, unit, bounds.start), bounds.start);
    return entry.value(word_operation(MIN_EXPR, within, bounds.units));
  };
  tree first = iteration_at(from_), end = iteration_at(to_);
  tree counter = create_tmp_reg(sizetype, "iteration");
  entry.write(counter, first);
  for (auto [phi, step] : stage.steps) {
    use_operand_p initial =
        PHI_ARG_DEF_PTR_FROM_EDGE(as_a<gphi *>(copier.copy_of(phi)), single_succ_edge(afterwards));
    tree value = USE_FROM_PTR(initial), skipped = word_operation(MULT_EXPR, first, step);
    SET_USE(initial, entry.value(POINTER_TYPE_P(TREE_TYPE(value))
                                     ? offset_by(value, skipped)
                                     : fold_convert(TREE_TYPE(value),
                                                    word_operation(PLUS_EXPR, value, skipped))));
  }
  entry.jump(afterwards);

  Code latch = Code::on_edge(copier.copy_of(stage.latch), afterwards);
  latch.write(counter, word_operation(PLUS_EXPR, latch.read(counter), size_one_node));
  latch.jump(afterwards);

  auto *test = as_a<gcond *>(copier.copy_of(stage.test));
  gimple_cond_set_condition(test, stage.leaves_if ? EQ_EXPR : NE_EXPR, counter, end);
  update_stmt(test);
  edge if_true, if_false;
  extract_true_false_edges_from_block(gimple_bb(test), &if_true, &if_false);
  Code exit = Code::on_edge(stage.leaves_if ? if_true : if_false, afterwards);
  exit.jump_if(NE_EXPR, end, bounds.units, passed, 50);
  exit.jump(afterwards);
}

void PartEmitter::confine_call(const Stage &stage, Bounds bounds, const BlockCopier &copier,
                               basic_block passed) const {
  gimple *original = copier.copy_of(stage.call), *call = gimple_copy(original);
  tree name = gimple_call_lhs(original), result = create_tmp_reg(TREE_TYPE(name), "result");
  basic_block rest;
  Code code = Code::before(original, rest);
  code.jump_if(LE_EXPR, to_, bounds.start, passed, 10);
  code.write(result, stage.passing);
  code.jump_if(GT_EXPR, from_, bounds.start, rest, 30);
  gimple_call_set_lhs(call, result);
  code.add(call);
  code.jump(rest);
  gimple_stmt_iterator at = gsi_for_stmt(original);
  gsi_replace(&at, gimple_build_assign(name, result), false);
}

} // namespace sidecheck::behind
