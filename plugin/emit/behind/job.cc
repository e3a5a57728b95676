// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/behind/job.h"

#include "emit/behind/settle.h"

namespace sidecheck::behind {
namespace {

HOST_WIDE_INT bytes_of(const Variable &variable) {
  return int_size_in_bytes(TREE_TYPE(variable.decl));
}

tree all_bytes_of(tree variable) {
  return bytes_at(build_fold_addr_expr(variable), 0, int_size_in_bytes(TREE_TYPE(variable)));
}

} // namespace

std::unique_ptr<NewFunction> new_slice(profile_count count) {
  auto slice = std::make_unique<NewFunction>(
      "slice", size_type_node, std::vector<tree>{ptr_type_node, integer_type_node}, count);
  settle_before_sanitizer_reports(slice->decl());
  return slice;
}

JobEmitter::JobEmitter(const Job &job, Site &site)
    : job_(job), predicate_(job.predicate), site_(site) {
  lay_out();
  outline();
}

void JobEmitter::lay_out() {
  for (tree operand : predicate_.operands)
    operands_.push_back(layout_.add(TREE_TYPE(operand)));
  for (const Variable &variable : predicate_.variables)
    variables_.push_back(
        variable.transport == Variable::Transport::address ? layout_.add(ptr_type_node)
        : variable.transport == Variable::Transport::eager ? layout_.add(bytes_of(variable))
                                                           : 0);
  for (const EagerRead &copy : job_.copies)
    copies_.push_back({layout_.add(sizetype), layout_.add(copy.bytes)});
  gcc_assert(layout_.bytes() <= SIDECHECK_MAX_JOB_BYTES);
}

void JobEmitter::outline() {
  std::unique_ptr<NewFunction> slice = new_slice(site_.count());
  tree job = slice->parameter(0);
  Code code(slice->entry());
  BlockCopier copier(*slice);
  for (size_t i = 0; i < operands_.size(); i++)
    copier.bind(predicate_.operands[i],
                load_from_job(code, job, operands_[i], TREE_TYPE(predicate_.operands[i])));
  for (size_t i = 0; i < variables_.size(); i++) {
    const Variable &variable = predicate_.variables[i];
    if (variable.transport == Variable::Transport::address)
      copier.bind_address(variable.decl, load_from_job(code, job, variables_[i], ptr_type_node));
    else if (variable.transport == Variable::Transport::eager)
      code.write(all_bytes_of(copier.translate(variable.decl)),
                 bytes_at(job, variables_[i], bytes_of(variable)));
  }
  std::vector<tree> lows;
  for (const Copy &copy : copies_)
    lows.push_back(load_from_job(code, job, copy.low, sizetype));

  basic_block failed = slice->returning(build_zero_cst(size_type_node), profile_count::zero());
  site_.copy_slice(code, copier, {failed, slice->parameter(1)});
  code.jump(
      slice->returning(build_int_cst(size_type_node, layout_.bytes()), profile_count::zero()));
  for (size_t i = 0; i < copies_.size(); i++)
    read_from_copy(as_a<gassign *>(copier.copy_of(job_.copies[i].access.statement)), job, lows[i],
                   copies_[i].data);
  slice_ = slice->finish();
}

void JobEmitter::read_from_copy(gassign *load, tree job, tree low, HOST_WIDE_INT offset) const {
  tree original = gimple_assign_rhs1(load);
  basic_block rest;
  Code code = Code::before(load, rest);
  tree place =
      code.value(offset_by(job, word_operation(MINUS_EXPR, build_fold_addr_expr(original), low)));
  code.jump(rest);
  gimple_assign_set_rhs1(load,
                         build2(MEM_REF, build_aligned_type(TREE_TYPE(original), BITS_PER_UNIT),
                                place, build_int_cst(build_pointer_type(char_type_node), offset)));
  update_stmt(load);
}

// Several of the site's jobs may be pending, so each range grows until the next join.
void JobEmitter::watch(Code &code) {
  for (const Join &join : job_.window.joins)
    for (const Overlap &test : join.tests)
      watched_[test.read] = {};
  if (watched_.empty())
    return;
  basic_block afterwards;
  Code start = Code::on_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), afterwards);
  tree is_idle = fold_build2(EQ_EXPR, boolean_type_node, code.read(thread_pending()),
                             build_zero_cst(long_long_unsigned_type_node));
  for (auto &[read, range] : watched_) {
    range = {create_tmp_reg(sizetype, "low"), create_tmp_reg(sizetype, "high")};
    start.write(range.low, TYPE_MAX_VALUE(sizetype));
    start.write(range.high, size_zero_node);
    auto widen = [&](tree bound, tree_code outer, tree own) {
      own = code.value(own);
      code.write(bound, fold_build3(COND_EXPR, sizetype, is_idle, own,
                                    word_operation(outer, code.read(bound), own)));
    };
    widen(range.low, MIN_EXPR, job_.reads[read].extent->low);
    widen(range.high, MAX_EXPR, job_.reads[read].extent->high);
  }
  start.jump(afterwards);
}

void JobEmitter::write_job(Code &code, tree job) const {
  store_in_job(code, job, 0, build_fold_addr_expr(slice_));
  for (size_t i = 0; i < operands_.size(); i++)
    store_in_job(code, job, operands_[i], predicate_.operands[i]);
  bool touches_memory = !job_.reads.empty() || !copies_.empty();
  for (size_t i = 0; i < variables_.size(); i++) {
    const Variable &variable = predicate_.variables[i];
    if (variable.transport == Variable::Transport::address) {
      mark_addressable(variable.decl);
      store_in_job(code, job, variables_[i], build_fold_addr_expr(variable.decl));
    } else if (variable.transport == Variable::Transport::eager) {
      code.write(bytes_at(job, variables_[i], bytes_of(variable)), all_bytes_of(variable.decl));
      touches_memory = true;
    }
  }
  for (size_t i = 0; i < copies_.size(); i++) {
    const EagerRead &copy = job_.copies[i];
    tree low = code.value(copy.low);
    store_in_job(code, job, copies_[i].low, low);
    code.call(builtin_decl_explicit(BUILT_IN_MEMCPY),
              {offset_by(job, size_int(copies_[i].data)), fold_convert(ptr_type_node, low),
               build_int_cst(size_type_node, copy.bytes)});
  }
  if (touches_memory && !job_.is_prompt())
    code.barrier();
}

void JobEmitter::send() {
  HOST_WIDE_INT bytes = layout_.bytes();
  Code code = site_.begin_sending();
  pass_gate(code, bytes, site_.in_place());
  site_.run_prefix(code);
  if (job_.cycles_at_run_time)
    code.jump_if(LT_EXPR, job_.cycles_at_run_time, code.read(min_job_cycles()), site_.in_place(),
                 20);
  watch(code);
  tree job = job_.is_prompt()
                 ? code.call(reserve_function(), {build_int_cst(size_type_node, bytes)})
                 : take_room(code, reserve_cheap_function(), bytes, job_.cycles, site_.in_place());
  if (job_.is_prompt())
    code.jump_if(EQ_EXPR, job, null_pointer_node, site_.in_place(), 10);
  write_job(code, job);
  if (job_.is_prompt()) {
    code.call(publish_function(), {offset_by(job, size_int(bytes))});
  } else {
    code.write(thread_cursor(), offset_by(job, size_int(bytes)));
    code.write(thread_gate(), integer_zero_node);
    code.barrier(); // An access that crashes must find the job sent.
  }
  site_.end_sending(code);
}

} // namespace sidecheck::behind
