// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/behind/job.h"

#include "emit/behind/settle.h"
#include "emit/frame.h"
#include "options/options.h"

namespace sidecheck::behind {
namespace {

HOST_WIDE_INT bytes_of(const Variable &variable) {
  return int_size_in_bytes(TREE_TYPE(variable.decl));
}

tree all_bytes_of(tree variable) {
  return bytes_at(build_fold_addr_expr(variable), 0, int_size_in_bytes(TREE_TYPE(variable)));
}

// A range allows for indices that never occur, so it may start below address 0.
tree as_bound(tree address) {
  return fold_convert(ssizetype, address);
}

// A short loop with one test of its own is not vectorised, and spends half its time on counting.
// Those with more branches were measured to run slower unrolled.
void unroll_short_loops(tree slice) {
  if (!options_for(current_function_decl).enabled(Step::tune))
    return;
  constexpr unsigned max_instructions = 16, max_branches = 2, copies = 4;
  push_cfun(DECL_STRUCT_FUNCTION(slice));
  calculate_dominance_info(CDI_DOMINATORS);
  for (class loop *loop : loops_list(cfun, LI_ONLY_INNERMOST))
    if (num_loop_branches(loop) <= max_branches &&
        tree_num_loop_insns(loop, &eni_time_weights) <= max_instructions) {
      loop->unroll = copies;
      cfun->has_unroll = true;
    }
  free_dominance_info(CDI_DOMINATORS);
  pop_cfun();
}

} // namespace

std::unique_ptr<NewFunction> new_slice(profile_count count) {
  auto slice = std::make_unique<NewFunction>(
      "slice", size_type_node, std::vector<tree>{ptr_type_node, integer_type_node}, count);
  settle_before_sanitizer_reports(slice->decl());
  return slice;
}

void jump_if_overlapping(Code &code, const AddressRange &written, tree low, tree high,
                         basic_block target) {
  basic_block apart = code.new_label();
  code.jump_if(GE_EXPR, as_bound(written.low), high, apart, 50);
  code.jump_if(GT_EXPR, as_bound(written.high), low, target, 2);
  code.jump(apart);
  code.resume(apart);
}

JobEmitter::JobEmitter(const Job &job, Site &site)
    : job_(job), predicate_(job.predicate), site_(site), parts_(job.stages, layout_),
      copies_(job.copies, layout_) {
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
  parts_.read_job(code, job, slice->parameter(1));
  tree bytes = copies_.read_job(code, job, layout_.bytes());

  basic_block failed = slice->returning(build_zero_cst(size_type_node), profile_count::zero());
  basic_block passed = slice->returning(bytes, profile_count::zero());
  site_.copy_slice(code, copier, {failed, slice->parameter(1)});
  code.jump(passed);
  parts_.confine(copier, passed);
  copies_.redirect_reads(copier, job);
  slice_ = slice->finish();
  if (!job_.stages.empty())
    unroll_short_loops(slice_);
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
    range = {create_tmp_reg(ssizetype, "low"), create_tmp_reg(ssizetype, "high")};
    start.write(range.low, TYPE_MAX_VALUE(ssizetype));
    start.write(range.high, size_zero_node);
    auto widen = [&](tree bound, tree_code outer, tree own) {
      own = code.value(as_bound(own));
      code.write(bound, fold_build3(COND_EXPR, ssizetype, is_idle, own,
                                    fold_build2(outer, ssizetype, code.read(bound), own)));
    };
    widen(range.low, MIN_EXPR, job_.reads[read].range->low);
    widen(range.high, MAX_EXPR, job_.reads[read].range->high);
  }
  start.jump(afterwards);
}

void JobEmitter::write_job(Code &code, tree job) const {
  store_in_job(code, job, 0, build_fold_addr_expr(slice_));
  for (size_t i = 0; i < operands_.size(); i++)
    store_in_job(code, job, operands_[i], predicate_.operands[i]);
  bool touches_memory = !job_.reads.empty();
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
  copies_.write_job(code, job);
  if (touches_memory && !job_.is_prompt())
    code.barrier();
}

// Runs the retained statements, and jumps to REFUSED unless the job is to be offered. Returns its
// size.
tree JobEmitter::admit(Code &code, basic_block refused) {
  auto is_fixed = [](const EagerRead &copy) { return tree_fits_uhwi_p(copy.bytes); };
  // A refusal is cheapest before those statements, but the gate must count what would have been
  // sent.
  bool has_fixed_size = std::all_of(job_.copies.begin(), job_.copies.end(), is_fixed);
  if (has_fixed_size)
    pass_gate(code, copies_.measure(code, layout_.bytes()), refused);
  if (job_.early_send)
    for (gimple *statement : job_.early_send->repeated)
      repeat(code, statement);
  site_.run_prefix(code, refused);
  if (job_.cycles_at_run_time)
    code.jump_if(LT_EXPR, job_.cycles_at_run_time, code.read(min_job_cycles()), refused, 20);
  for (const Stage &stage : job_.stages)
    if (stage.loop)
      code.jump_if(EQ_EXPR, stage.trips, size_int(unknown_trip_count), refused, 0);
  tree bytes = copies_.measure(code, layout_.bytes());
  if (!job_.copies.empty())
    code.jump_if(GT_EXPR, bytes, size_int(SIDECHECK_MAX_JOB_BYTES), refused, 10);
  if (!has_fixed_size)
    pass_gate(code, bytes, refused);
  if (job_.early_send)
    for (const Overlap &test : job_.early_send->tests)
      if (const std::optional<AddressRange> &read = job_.reads[test.read].range)
        jump_if_overlapping(code, test.written, read->low, read->high, refused);
  watch(code);
  return bytes;
}

void JobEmitter::send_cheap(Code &code, basic_block refused) {
  tree bytes = admit(code, refused);
  tree job = take_room(code, reserve_cheap_function(), layout_.bytes(), job_.cycles, refused);
  write_job(code, job);
  code.write(thread_cursor(), offset_by(job, bytes));
  code.write(thread_gate(), integer_zero_node);
  code.barrier(); // An access that crashes must find the job sent.
}

// For an early job, returns whether libhelper has taken it.
tree JobEmitter::send_prompt(Code &code, basic_block refused) {
  tree bytes = admit(code, refused);
  tree job = code.call(reserve_function(), {fold_convert(size_type_node, bytes)});
  code.jump_if(EQ_EXPR, job, null_pointer_node, refused, 10);
  write_job(code, job);
  if (job_.stages.empty() && !job_.early_send)
    return code.call(publish_function(), {offset_by(job, bytes)});
  tree units = fold_convert(size_type_node, parts_.write_job(code, job));
  tree is_early = job_.early_send ? integer_one_node : integer_zero_node;
  return code.call(dispatch_function(), {job, offset_by(job, bytes), units, is_early});
}

// Returns a register variable that says whether the job was sent.
tree JobEmitter::send_early() {
  const EarlySend &start = job_.early_send.value();
  tree is_sent = create_tmp_reg(integer_type_node, "sent");
  basic_block rest;
  Code code = start.before ? Code::before(start.before, rest) : Code::on_edge(start.on_edge, rest);
  code.write(is_sent, integer_zero_node);
  code.write(is_sent, send_prompt(code, rest));
  code.jump(rest);
  return is_sent;
}

// Runs a job that was not sent, with the very code that the helper would have run.
void JobEmitter::call_slice(Code code) {
  site_.run_prefix(code, site_.in_place());
  tree buffer = new_buffer(layout_.bytes() / word_bytes, "job");
  tree job = build_fold_addr_expr(buffer);
  write_job(code, job);
  Code failed(code.new_label());
  code.jump_if(EQ_EXPR, code.call(slice_, {job, integer_zero_node}), integer_zero_node,
               failed.block(), 0);
  end_life(code, buffer);
  site_.end_sending(code);

  failed.call(failing_function(), {});
  failed.call(slice_, {job, integer_one_node});
  failed.jump(site_.in_place()); // The slice has ended the process by now.
}

void JobEmitter::send() {
  tree is_sent = job_.early_send ? send_early() : NULL_TREE;
  Code code = site_.begin_sending();
  basic_block refused = predicate_.needs_one_body ? code.new_label() : site_.in_place();
  if (is_sent) {
    code.jump_if(EQ_EXPR, code.read(is_sent), integer_zero_node, refused, 50);
    code.write(thread_gate(), integer_zero_node);
    code.barrier(); // An access that crashes must find the check reached.
    site_.run_prefix(code, site_.in_place());
  } else if (job_.is_prompt()) {
    send_prompt(code, refused);
  } else {
    send_cheap(code, refused);
  }
  site_.end_sending(code);
  if (predicate_.needs_one_body)
    call_slice(Code(refused));
  site_.scale_counts();
}

} // namespace sidecheck::behind
