// SPDX-License-Identifier: GPL-3.0-or-later
//   for (k = from; k != to; k++)
//     if (iteration k would fail a check, or leave the loop) break;
//   return k;
#include "emit/scan.h"

#include "emit/code.h"
#include "emit/copier.h"
#include "emit/runtime.h"
#include "model/values/comparison.h"

namespace sidecheck {
namespace {

// A sanitizer's call becomes a branch like the other checks.
void expand_call(const Check &check, BlockCopier &copier, basic_block stop) {
  gimple *call = copier.copy_of(check.statement);
  basic_block afterwards;
  Code code = Code::before(call, afterwards);
  for (const Comparison &passes : passing_comparisons(check))
    code.jump_if(invert_tree_comparison(passes.code, false), copier.translate(passes.left),
                 copier.translate(passes.right), stop, 0);
  code.jump(afterwards);
  gimple_stmt_iterator it = gsi_for_stmt(call);
  gsi_remove(&it, true);
}

} // namespace

tree outline_scan(const Scan &scan, Loop *nest, const std::vector<Check> &checks) {
  tree word = uint64_type_node;
  edge entry = loop_preheader_edge(nest), latch = loop_latch_edge(nest);
  NewFunction function("scan", word, {const_ptr_type_node, word, word}, entry->count());
  BlockCopier copier(function);
  Code code(function.entry());
  HOST_WIDE_INT offset = 0;
  auto next_word = [&](tree type) {
    return load_from_job(code, function.parameter(0), std::exchange(offset, offset + 8), type);
  };
  for (tree name : scan.live_ins)
    copier.bind(name, next_word(TREE_TYPE(name)));
  for (tree variable : scan.variables)
    copier.bind_address(variable, next_word(build_pointer_type(TREE_TYPE(variable))));
  tree from = function.parameter(1), to = function.parameter(2);
  for (const Scan::Induction &induction : scan.inductions) {
    tree initial = next_word(word), step = next_word(word);
    tree value = fold_build2(PLUS_EXPR, word, initial, fold_build2(MULT_EXPR, word, from, step));
    tree type = TREE_TYPE(gimple_phi_result(induction.phi));
    copier.set_entry_value(induction.phi, code.value(fold_convert(type, value)));
  }

  tree position = create_tmp_reg(word, "position");
  Code stop(function.new_block(entry->count()));
  stop.jump(function.returning(stop.read(position), entry->count()));
  basic_block stopped = stop.block();
  code.write(position, from);
  code.jump_if(EQ_EXPR, from, to, stopped, 0);
  copier.enter(code.block(), entry);
  for (edge out : scan.stops)
    copier.redirect(out, stopped);
  for (const Scan::Shortcut &shortcut : scan.shortcuts) {
    basic_block bypass = function.new_block(shortcut.from->count);
    for (edge out : shortcut.from->succs)
      copier.redirect(out, out == EDGE_SUCC(shortcut.from, 0) ? bypass : nullptr);
    copier.enter(bypass, shortcut.to);
  }
  copier.copy(scan.blocks,
              [&](gimple *statement) { return scan.statements.count(statement) != 0; });

  basic_block afterwards;
  Code again = Code::on_edge(copier.copy_of(latch), afterwards);
  again.write(position, fold_build2(PLUS_EXPR, word, again.read(position), build_one_cst(word)));
  again.jump_if(EQ_EXPR, again.read(position), to, stopped, 1);
  again.jump(afterwards);
  for (const Check &check : checks)
    if (!check.is_branch())
      expand_call(check, copier, stopped);
  return function.finish();
}

} // namespace sidecheck
