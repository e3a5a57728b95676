// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/runtime.h"

namespace sidecheck {
namespace {

// The symbol table keeps each declaration alive, and has the program's own if it includes abi.h.
tree declare(tree_code code, const char *name, tree type, const std::function<void(tree)> &refine) {
  tree identifier = get_identifier(name);
  if (symtab_node *known = symtab_node::get_for_asmname(identifier))
    return known->decl;
  tree decl = build_decl(BUILTINS_LOCATION, code, identifier, type);
  SET_DECL_ASSEMBLER_NAME(decl, identifier);
  TREE_PUBLIC(decl) = DECL_EXTERNAL(decl) = DECL_ARTIFICIAL(decl) = DECL_IGNORED_P(decl) = 1;
  DECL_VISIBILITY_SPECIFIED(decl) = 1;
  if (code == FUNCTION_DECL) {
    TREE_NOTHROW(decl) = 1;
    cgraph_node::get_create(decl);
  } else {
    varpool_node::get_create(decl);
  }
  if (refine)
    refine(decl);
  return decl;
}

tree declare_function(const char *name, tree result, std::vector<tree> parameters,
                      const std::function<void(tree)> &refine = nullptr) {
  return declare(
      FUNCTION_DECL, name,
      build_function_type_array(result, static_cast<int>(parameters.size()), parameters.data()),
      refine);
}

void declare_leaf(tree function_decl) {
  set_call_expr_flags(function_decl, ECF_LEAF);
}

// Few programs use this type, so these accesses leave most of theirs free to move.
tree word_at(tree pointer, HOST_WIDE_INT offset, tree type, bool is_volatile) {
  tree stored = build_qualified_type(type, is_volatile ? TYPE_QUAL_VOLATILE : TYPE_UNQUALIFIED);
  if (TYPE_ALIGN_UNIT(stored) > word_bytes)
    stored = build_aligned_type(stored, word_bytes * BITS_PER_UNIT);
  tree place = build2(MEM_REF, stored, pointer,
                      build_int_cst(build_pointer_type(long_long_unsigned_type_node), offset));
  TREE_THIS_VOLATILE(place) = TREE_SIDE_EFFECTS(place) = is_volatile;
  TREE_THIS_NOTRAP(place) = 1;
  return place;
}

tree thread_field(HOST_WIDE_INT offset, tree type) {
  tree words =
      build_array_type_nelts(long_long_unsigned_type_node, SIDECHECK_THREAD_BYTES / word_bytes);
  tree state = declare(VAR_DECL, "sidecheck_thread", words, [](tree decl) {
    TREE_ADDRESSABLE(decl) = 1;
    set_decl_tls_model(decl, TLS_MODEL_INITIAL_EXEC);
  });
  return word_at(build_fold_addr_expr(state), offset, type, true);
}

// A value of a bit-field's type has no place of its own in memory.
tree carrier_of(tree type) {
  return INTEGRAL_TYPE_P(type) ? build_nonstandard_integer_type(
                                     int_size_in_bytes(type) * BITS_PER_UNIT, TYPE_UNSIGNED(type))
                               : TYPE_MAIN_VARIANT(type);
}

tree thread_limit() {
  return thread_field(SIDECHECK_THREAD_LIMIT, ptr_type_node);
}

} // namespace

tree thread_gate() {
  return thread_field(SIDECHECK_THREAD_GATE, long_long_integer_type_node);
}

tree thread_cursor() {
  return thread_field(SIDECHECK_THREAD_CURSOR, ptr_type_node);
}

tree thread_pending() {
  return thread_field(SIDECHECK_THREAD_PENDING, long_long_unsigned_type_node);
}

tree min_job_cycles() {
  return declare(VAR_DECL, "sidecheck_min_job_cycles", size_type_node, nullptr);
}

tree reserve_function() {
  return declare_function("sidecheck_reserve", ptr_type_node, {size_type_node});
}

tree reserve_cheap_function() {
  return declare_function("sidecheck_reserve_cheap", ptr_type_node,
                          {size_type_node, size_type_node});
}

tree reserve_strip_function() {
  return declare_function("sidecheck_reserve_strip", ptr_type_node,
                          {size_type_node, size_type_node});
}

tree publish_function() {
  return declare_function("sidecheck_publish", void_type_node, {ptr_type_node});
}

tree dispatch_function() {
  return declare_function("sidecheck_dispatch", integer_type_node,
                          {ptr_type_node, ptr_type_node, size_type_node, integer_type_node});
}

tree join_function() {
  return declare_function("sidecheck_join", void_type_node, {});
}

tree ahead_begin_function() {
  tree word = uint64_type_node;
  return declare_function("sidecheck_ahead_begin", ptr_type_node,
                          {ptr_type_node, ptr_type_node, word, word, word, word});
}

tree ahead_next_function() {
  return declare_function("sidecheck_ahead_next", uint64_type_node,
                          {ptr_type_node, uint64_type_node});
}

tree failing_function() {
  return declare_function("sidecheck_failing", void_type_node, {}, declare_weak);
}

tree leaving_function() {
  return declare_function("sidecheck_leaving", void_type_node, {}, declare_weak);
}

tree thread_counters() {
  return declare(VAR_DECL, "sidecheck_counters", ptr_type_node,
                 [](tree decl) { set_decl_tls_model(decl, TLS_MODEL_INITIAL_EXEC); });
}

// It is a leaf, so that a function which calls setjmp needs no abnormal edge from it.
tree find_counters_function() {
  return declare_function("sidecheck_find_counters", ptr_type_node,
                          {ptr_type_node, uint64_type_node, const_ptr_type_node}, declare_leaf);
}

tree write_counts_function() {
  return declare_function("sidecheck_write_counts", void_type_node, {}, declare_leaf);
}

HOST_WIDE_INT JobLayout::add(HOST_WIDE_INT bytes) {
  HOST_WIDE_INT alignment = bytes < word_bytes && pow2p_hwi(bytes) ? bytes : word_bytes;
  HOST_WIDE_INT offset = ROUND_UP(end_, alignment);
  end_ = offset + bytes;
  return offset;
}

HOST_WIDE_INT JobLayout::add(tree type) {
  return add(int_size_in_bytes(type));
}

HOST_WIDE_INT JobLayout::bytes() const {
  return ROUND_UP(end_, word_bytes);
}

void store_in_job(Code &code, tree job, HOST_WIDE_INT offset, tree value) {
  code.write(word_at(code.value(job), offset, carrier_of(TREE_TYPE(value)), true), value);
}

tree load_from_job(Code &code, tree job, HOST_WIDE_INT offset, tree type) {
  tree carried = code.read(word_at(code.value(job), offset, carrier_of(type), false));
  tree name = make_ssa_name(type);
  code.add(INTEGRAL_TYPE_P(type) ? gimple_build_assign(name, NOP_EXPR, carried)
                                 : gimple_build_assign(name, carried));
  return name;
}

tree bytes_at(tree pointer, HOST_WIDE_INT offset, HOST_WIDE_INT bytes) {
  tree place = build2(MEM_REF, build_array_type_nelts(char_type_node, bytes), pointer,
                      build_int_cst(build_pointer_type(char_type_node), offset));
  TREE_THIS_NOTRAP(place) = 1;
  return place;
}

void pass_gate(Code &code, tree bytes, basic_block refused) {
  // The check in place must stay as fast as it was: on one CPU it is all that runs.
  constexpr int percent_refused = 40;
  tree gate = code.read(thread_gate());
  Code closed(code.new_label());
  code.jump_if(GT_EXPR, gate, integer_zero_node, closed.block(), percent_refused);
  closed.write(thread_gate(), fold_build2(MINUS_EXPR, TREE_TYPE(gate), gate,
                                          fold_convert(TREE_TYPE(gate), bytes)));
  closed.jump(refused);
}

tree take_room(Code &code, tree reserve, HOST_WIDE_INT bytes, double cycles, basic_block refused) {
  tree job = create_tmp_reg(ptr_type_node, "job");
  basic_block has_room = code.new_label();
  code.write(thread_gate(), build_int_cst(long_long_integer_type_node, SIDECHECK_GATE_BUSY));
  tree cursor = code.read(thread_cursor());
  code.write(job, cursor);
  tree end = code.value(word_operation(PLUS_EXPR, cursor, size_int(bytes)));
  code.jump_if(LE_EXPR, end, code.read(thread_limit()), has_room, 99);
  tree room =
      code.call(reserve, {build_int_cst(size_type_node, bytes),
                          build_int_cst(size_type_node, static_cast<HOST_WIDE_INT>(cycles))});
  code.write(job, room);
  code.jump_if(EQ_EXPR, room, null_pointer_node, refused, 10);
  code.jump(has_room);
  code.resume(has_room);
  return code.read(job);
}

} // namespace sidecheck
