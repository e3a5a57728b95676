// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/behind/copies.h"

#include "model/memory/footprint.h"

namespace sidecheck::behind {

CopyEmitter::CopyEmitter(const std::vector<EagerRead> &copies, JobLayout &layout)
    : copies_(copies) {
  if (!copies.empty())
    size_offset_ = layout.add(sizetype);
  for (size_t i = 0; i < copies.size(); i++)
    places_.push_back({layout.add(sizetype)});
}

tree CopyEmitter::measure(Code &code, HOST_WIDE_INT fixed_bytes) {
  size_ = size_int(fixed_bytes);
  for (size_t i = 0; i < copies_.size(); i++) {
    places_[i].start = size_;
    places_[i].bytes =
        code.value(word_operation(MIN_EXPR, copies_[i].bytes, size_int(SIDECHECK_MAX_JOB_BYTES)));
    tree room = word_operation(PLUS_EXPR, places_[i].bytes, size_int(copy_alignment));
    size_ = code.value(word_operation(PLUS_EXPR, size_, round_up(room, sizeof(uint64_t))));
  }
  return size_;
}

void CopyEmitter::write_job(Code &code, tree job) const {
  if (!copies_.empty())
    store_in_job(code, job, size_offset_, size_);
  for (size_t i = 0; i < copies_.size(); i++) {
    const Place &place = places_[i];
    tree low = code.value(copies_[i].low);
    tree skew = word_operation(MINUS_EXPR, low, offset_by(job, place.start));
    tree offset = code.value(word_operation(
        PLUS_EXPR, place.start, word_operation(BIT_AND_EXPR, skew, size_int(copy_alignment - 1))));
    store_in_job(code, job, place.bias_offset, word_operation(MINUS_EXPR, offset, low));
    // An empty array may have a null pointer, and GCC takes what memcpy is given not to be one.
    basic_block done = code.new_label();
    code.jump_if(EQ_EXPR, place.bytes, size_zero_node, done, 1);
    code.call(builtin_decl_explicit(BUILT_IN_MEMCPY),
              {offset_by(job, offset), fold_convert(ptr_type_node, low),
               fold_convert(size_type_node, place.bytes)});
    code.jump(done);
    code.resume(done);
  }
}

tree CopyEmitter::read_job(Code &code, tree job, HOST_WIDE_INT fixed_bytes) {
  for (Place &place : places_)
    place.bias = load_from_job(code, job, place.bias_offset, sizetype);
  return copies_.empty() ? build_int_cst(size_type_node, fixed_bytes)
                         : load_from_job(code, job, size_offset_, size_type_node);
}

void CopyEmitter::redirect_reads(const BlockCopier &copier, tree job) const {
  for (size_t i = 0; i < copies_.size(); i++) {
    const Access &access = copies_[i].access;
    gimple *reader = copier.copy_of(access.statement);
    tree address = access.pointer ? gimple_call_arg(reader, access.argument)
                                  : build_fold_addr_expr(gimple_assign_rhs1(reader));
    basic_block rest;
    Code code = Code::before(reader, rest);
    tree place = code.value(offset_by(job, word_operation(PLUS_EXPR, address, places_[i].bias)));
    code.jump(rest);
    if (access.pointer) {
      gimple_call_set_arg(reader, access.argument, place);
    } else {
      tree type = build_aligned_type(TREE_TYPE(gimple_assign_rhs1(reader)), BITS_PER_UNIT);
      gimple_assign_set_rhs1(reader, build2(MEM_REF, type, place,
                                            build_int_cst(build_pointer_type(char_type_node), 0)));
    }
    update_stmt(reader);
  }
}

} // namespace sidecheck::behind
