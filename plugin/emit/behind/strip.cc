// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/behind/strip.h"

#include "emit/blocks.h"
#include "support/containers.h"

namespace sidecheck::behind {
namespace {

tree induction_value(tree first, tree step, tree iterations) {
  return word_operation(PLUS_EXPR, first, word_operation(MULT_EXPR, step, iterations));
}

} // namespace

class StripEmitter::Slice {
public:
  explicit Slice(const StripEmitter &emitter)
      : emitter_(emitter), strip_(emitter.strip_), function_(new_slice(strip_.loop->header->count)),
        job_(function_->parameter(0)), code_(function_->entry()) {}

  tree outline();

private:
  using Body = std::function<void(basic_block next)>;

  void for_each_iteration(const Body &body);
  tree operand(tree name);
  tree tag(unsigned mask);
  void evaluate(size_t member, Site::OnFailure on_failure, bool is_speculated = false);
  void evaluate_reached(tree tag, unsigned members, Site::OnFailure on_failure);
  void evaluate_speculatively(basic_block next, basic_block guarantee);

  const StripEmitter &emitter_;
  const Strip &strip_;
  std::unique_ptr<NewFunction> function_;
  tree job_;
  Code code_;
  tree count_ = NULL_TREE, iteration_ = NULL_TREE;
};

void StripEmitter::Slice::for_each_iteration(const Body &body) {
  tree counter = create_tmp_reg(sizetype, "iteration");
  basic_block header = code_.new_label(), next = code_.new_label(), done = code_.new_label();
  code_.write(counter, size_zero_node);
  code_.jump(header);
  code_.resume(header);
  header->count = function_->entry()->count;
  iteration_ = code_.read(counter);
  code_.jump_if(GE_EXPR, iteration_, count_, done, 3);
  body(next);
  code_.jump(next);
  code_.resume(next);
  code_.write(counter, word_operation(PLUS_EXPR, iteration_, size_one_node));
  fall_into(code_.block(), header);
  code_.resume(done);
}

tree StripEmitter::Slice::operand(tree name) {
  HOST_WIDE_INT offset = emitter_.offsets_.at(name);
  for (const Induction &induction : strip_.inductions)
    if (induction.name == name) {
      tree first = load_from_job(code_, job_, offset, sizetype);
      return code_.value(
          fold_convert(TREE_TYPE(name), induction_value(first, induction.step, iteration_)));
    }
  bool varies = has(strip_.varying, name);
  return load_from_job(code_, varies ? emitter_.record_at(job_, iteration_) : job_, offset,
                       TREE_TYPE(name));
}

tree StripEmitter::Slice::tag(unsigned mask) {
  tree whole =
      load_from_job(code_, offset_by(job_, iteration_), emitter_.tags_, unsigned_char_type_node);
  return code_.value(word_operation(BIT_AND_EXPR, whole, size_int(mask)));
}

void StripEmitter::Slice::evaluate(size_t member, Site::OnFailure on_failure, bool is_speculated) {
  const Site &site = *emitter_.sites_[member];
  const Predicate &predicate = site.predicate();
  BlockCopier copier(*function_);
  for (tree name : predicate.operands)
    copier.bind(name, operand(name));
  site.copy_slice(code_, copier, on_failure);
  if (!is_speculated)
    return;
  // On operands that the program never had, signed arithmetic may overflow.
  for (gimple *statement : predicate.recomputed)
    make_overflow_defined(copier.copy_of(statement));
  for (gimple *statement : predicate.body)
    if (is_gimple_assign(statement) && predicate.slice.count(statement) != 0)
      make_overflow_defined(copier.copy_of(statement));
}

void StripEmitter::Slice::evaluate_reached(tree tag, unsigned members, Site::OnFailure on_failure) {
  for (size_t member = 0; member < strip_.members.size(); member++) {
    if ((members >> member & 1) == 0)
      continue;
    basic_block after = code_.new_label();
    code_.jump_if(EQ_EXPR, word_operation(BIT_AND_EXPR, tag, size_int(1U << member)),
                  size_zero_node, after, 20);
    evaluate(member, on_failure);
    code_.jump(after);
    code_.resume(after);
  }
}

void StripEmitter::Slice::evaluate_speculatively(basic_block next, basic_block guarantee) {
  unsigned tagged = ((1U << strip_.members.size()) - 1) & ~strip_.speculated;
  auto evaluate_all = [&](unsigned members, bool is_speculated) {
    for (size_t member = 0; member < strip_.members.size(); member++)
      if ((members >> member & 1) != 0)
        evaluate(member, {guarantee, NULL_TREE}, is_speculated);
  };
  evaluate_all(strip_.speculated, true);
  if (tagged == 0)
    return;
  tree path = tag(tagged);
  for (unsigned hot : strip_.hot_paths) {
    basic_block other = code_.new_label();
    code_.jump_if(NE_EXPR, path, size_int(hot), other, 30);
    evaluate_all(hot, false);
    code_.jump(next);
    code_.resume(other);
  }
  evaluate_reached(path, tagged, {guarantee, NULL_TREE});
}

tree StripEmitter::Slice::outline() {
  tree report = function_->parameter(1);
  count_ = load_from_job(code_, job_, emitter_.count_, sizetype);
  basic_block passed = function_->returning(
      code_.value(fold_convert(size_type_node, emitter_.bytes_for(count_))), profile_count::zero());
  if (strip_.speculated != 0 || !strip_.hot_paths.empty()) {
    basic_block guarantee = code_.new_label();
    code_.jump_if(NE_EXPR, report, integer_zero_node, guarantee, 10);
    for_each_iteration([&](basic_block next) { evaluate_speculatively(next, guarantee); });
    code_.jump(passed);
    code_.resume(guarantee);
  }
  basic_block failed = function_->returning(build_zero_cst(size_type_node), profile_count::zero());
  unsigned all = (1U << strip_.members.size()) - 1;
  for_each_iteration([&](basic_block) { evaluate_reached(tag(all), all, {failed, report}); });
  code_.jump(passed);
  return function_->finish();
}

StripEmitter::StripEmitter(const Strip &strip, std::vector<Site *> sites)
    : strip_(strip), sites_(std::move(sites)), count_(header_.add(sizetype)),
      tags_(header_.add(ROUND_UP(strip.length, word_bytes))),
      job_(create_tmp_reg(ptr_type_node, "strip")), index_(create_tmp_reg(sizetype, "index")),
      tag_(create_tmp_reg(unsigned_char_type_node, "tag")),
      iterations_before_(create_tmp_reg(sizetype, "iterations")) {
  for (tree name : strip.invariants)
    offsets_[name] = header_.add(TREE_TYPE(name));
  for (const Induction &induction : strip.inductions)
    offsets_[induction.name] = header_.add(sizetype);
  JobLayout record; // A record has no slice pointer.
  for (tree name : strip.varying)
    offsets_[name] = header_.bytes() + record.add(TREE_TYPE(name)) - word_bytes;
  record_bytes_ = record.bytes() - word_bytes;
  gcc_assert(bytes() <= SIDECHECK_MAX_JOB_BYTES);
  slice_ = Slice(*this).outline();
}

tree StripEmitter::bytes_for(tree count) const {
  return induction_value(size_int(header_.bytes()), size_int(record_bytes_), count);
}

tree StripEmitter::record_at(tree job, tree index) const {
  return offset_by(job, word_operation(MULT_EXPR, index, size_int(record_bytes_)));
}

void StripEmitter::send() {
  for (size_t member = 0; member < sites_.size(); member++) {
    Site &site = *sites_[member];
    Code code = site.begin_sending();
    tree job = code.read(job_), index = code.read(index_);
    code.jump_if(EQ_EXPR, job, null_pointer_node, site.in_place(), 40);
    site.run_prefix(code, site.in_place());
    for (tree name : strip_.recorded[member])
      store_in_job(code, record_at(job, index), offsets_.at(name), name);
    code.write(tag_, word_operation(BIT_IOR_EXPR, code.read(tag_), size_int(1U << member)));
    store_in_job(code, offset_by(job, index), tags_, code.read(tag_));
    code.barrier(); // An access that crashes must find the tag set.
    site.end_sending(code);
    site.scale_counts();
  }
}

void StripEmitter::open(Code &code) const {
  basic_block done = code.new_label();
  code.write(job_, null_pointer_node);
  pass_gate(code, size_int(bytes()), done);
  tree job =
      take_room(code, reserve_strip_function(), bytes(), strip_.cycles * strip_.length, done);
  store_in_job(code, job, 0, build_fold_addr_expr(slice_));
  store_in_job(code, job, count_, size_int(strip_.length));
  for (HOST_WIDE_INT tag = 0; tag < strip_.length; tag += word_bytes)
    store_in_job(code, job, tags_ + tag, size_zero_node);
  for (tree name : strip_.invariants)
    store_in_job(code, job, offsets_.at(name), name);
  for (const Induction &induction : strip_.inductions)
    store_in_job(code, job, offsets_.at(induction.name),
                 induction_value(induction.first, induction.step, code.read(iterations_before_)));
  code.write(thread_cursor(), offset_by(job, size_int(bytes())));
  code.write(job_, job);
  code.jump(done);
  code.resume(done);
}

// Tells the helper how far the loop got, and gives back the unused records.
void StripEmitter::close(Code &code) const {
  basic_block done = code.new_label();
  tree job = code.read(job_);
  code.jump_if(EQ_EXPR, job, null_pointer_node, done, 40);
  tree count = code.value(word_operation(PLUS_EXPR, code.read(index_), size_one_node));
  code.write(thread_cursor(), offset_by(job, bytes_for(count)));
  store_in_job(code, job, count_, count);
  code.write(thread_gate(), integer_zero_node);
  code.jump(done);
  code.resume(done);
}

void StripEmitter::split_loop() {
  basic_block header = strip_.loop->header, afterwards;
  for (edge exit : get_loop_exit_edges(strip_.loop))
    if (!(exit->flags & EDGE_COMPLEX)) {
      Code code = Code::on_edge(exit, afterwards);
      close(code);
      code.jump(afterwards);
    }

  edge entry = EDGE_PRED(header, flow_bb_inside_loop_p(strip_.loop, EDGE_PRED(header, 0)->src));
  Code before = Code::on_edge(entry, afterwards);
  before.write(iterations_before_, size_zero_node);
  open(before);
  before.write(index_, TYPE_MAX_VALUE(sizetype));
  before.jump(afterwards);

  Code step = Code::at_start(header, afterwards);
  if (!strip_.is_plain) {
    basic_block has_room = step.new_label();
    step.jump_if(NE_EXPR, step.read(index_), size_int(strip_.length - 1), has_room, 98);
    close(step);
    step.write(iterations_before_,
               word_operation(PLUS_EXPR, step.read(iterations_before_), size_int(strip_.length)));
    open(step);
    step.write(index_, TYPE_MAX_VALUE(sizetype));
    step.jump(has_room);
    step.resume(has_room);
  }
  step.write(index_, word_operation(PLUS_EXPR, step.read(index_), size_one_node));
  step.write(tag_, integer_zero_node);
  step.jump(afterwards);
}

} // namespace sidecheck::behind
