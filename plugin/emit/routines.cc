// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/routines.h"

#include "emit/code.h"
#include "emit/outline.h"
#include "plan/guard.h"

#include "asan.h"

namespace sidecheck {
namespace {

tree op(tree_code code, tree first, tree second) {
  return fold_build2(code, TREE_TYPE(first), first, fold_convert(TREE_TYPE(first), second));
}

tree op(tree_code code, tree first, HOST_WIDE_INT second) {
  return op(code, first, u64(second));
}

// Reads a value of TYPE from any address, whatever was stored there.
tree read_at(Code &code, tree type, tree address, HOST_WIDE_INT offset = 0) {
  return code.read(build2(MEM_REF, build_aligned_type(type, BITS_PER_UNIT),
                          code.value(fold_convert(ptr_type_node, address)),
                          build_int_cst(ptr_type_node, offset)));
}

// The target's own width, up to half a block. GCC lowers what a target lacks.
tree vector_of(tree element) {
  machine_mode preferred = targetm.vectorize.preferred_simd_mode(SImode);
  unsigned bytes =
      known_ge(GET_MODE_SIZE(preferred), 32U) && GET_MODE_SIZE(preferred).is_constant() ? 32 : 16;
  return build_vector_type(element, bytes / int_size_in_bytes(element));
}

// The OR of what TRANSFORM makes of each vector in the block at ADDRESS.
tree or_of_block(Code &code, tree vector, tree address,
                 const std::function<tree(tree)> &transform) {
  tree all = NULL_TREE;
  for (HOST_WIDE_INT offset = 0; offset < scan_block_bytes; offset += int_size_in_bytes(vector)) {
    tree one = transform(read_at(code, vector, address, offset));
    all = code.value(all ? op(BIT_IOR_EXPR, all, one) : one);
  }
  return all;
}

// The OR of the lanes of VECTOR, each of BITS.
tree or_of_lanes(Code &code, tree vector, unsigned bits) {
  tree all = u64(0);
  for (HOST_WIDE_INT first = 0; first < 8 * int_size_in_bytes(TREE_TYPE(vector)); first += 64)
    all = op(BIT_IOR_EXPR, all,
             code.value(build3(BIT_FIELD_REF, uint64_type_node, vector, bitsize_int(64),
                               bitsize_int(first))));
  for (unsigned half = 32; half >= bits; half /= 2) {
    all = code.value(all);
    all = op(BIT_IOR_EXPR, all, op(RSHIFT_EXPR, all, half));
  }
  return code.value(bits == 64 ? all : op(BIT_AND_EXPR, all, (HOST_WIDE_INT_1 << bits) - 1));
}

// The same over BYTES from START, of which there is at least a block. The last block may overlap.
tree or_of_range(Code &code, tree element, tree start, tree bytes,
                 const std::function<tree(tree)> &transform) {
  tree vector = vector_of(element), all = create_tmp_reg(vector),
       at = create_tmp_reg(uint64_type_node);
  tree last = code.value(op(PLUS_EXPR, start, op(MINUS_EXPR, bytes, scan_block_bytes)));
  code.write(all, or_of_block(code, vector, last, transform));
  code.write(at, start);
  basic_block again = code.new_label();
  code.jump(again);
  code.resume(again);
  tree here = code.read(at), block = or_of_block(code, vector, here, transform);
  code.write(all, op(BIT_IOR_EXPR, code.read(all), block));
  code.write(at, op(PLUS_EXPR, here, scan_block_bytes));
  code.jump_if(LT_EXPR, code.read(at), last, again, 90);
  return or_of_lanes(code, code.read(all), TYPE_PRECISION(element));
}

class Routine {
public:
  explicit Routine(const char *name)
      : function_(name, uint64_type_node, {uint64_type_node, uint64_type_node},
                  profile_count::from_gcov_type(10000).guessed_local(), NewFunction::Users::all),
        code(function_.entry()) {
    tree decl = function_.decl();
    DECL_ATTRIBUTES(decl) = tree_cons(
        get_identifier("no_sanitize"), build_all_ones_cst(uint64_type_node),
        tree_cons(get_identifier("no_sanitize_coverage"), NULL_TREE, DECL_ATTRIBUTES(decl)));
    DECL_PURE_P(decl) = TREE_NOTHROW(decl) = 1;
    profile_status_for_fn(cfun) = PROFILE_GUESSED;
  }

  tree parameter(size_t index) const { return function_.parameter(index); }
  void give(tree result) {
    tree value = code.value(result);
    code.jump(function_.returning(value, profile_count::zero()));
  }
  tree finish() { return function_.finish(); }

private:
  NewFunction function_;

public:
  Code code;
};

// Functions share a routine only if they are compiled alike.
tree routine(int key, const std::function<tree()> &write) {
  static std::map<std::tuple<int, tree, tree>, tree> written;
  tree &decl = written[{key, DECL_FUNCTION_SPECIFIC_TARGET(current_function_decl),
                        DECL_FUNCTION_SPECIFIC_OPTIMIZATION(current_function_decl)}];
  return decl ? decl : decl = write();
}

// Data that are not negative need only be ORed. For others, the highest bit of `x ^ 2x` is the
// highest that differs from the sign.
tree write_magnitude_routine(unsigned bits, bool is_signed) {
  Routine routine("magnitude");
  Code &code = routine.code;
  tree start = routine.parameter(0), bytes = routine.parameter(1);
  tree element = build_nonstandard_integer_type(bits, true);
  auto as_is = [](tree data) { return data; };
  if (!is_signed) {
    routine.give(or_of_range(code, element, start, bytes, as_is));
    return routine.finish();
  }
  basic_block has_negative = code.new_label();
  auto leave_if_negative = [&](tree all) {
    code.jump_if(NE_EXPR, op(RSHIFT_EXPR, all, bits - 1), u64(0), has_negative, 30);
    return all;
  };
  leave_if_negative(or_of_lanes(code, or_of_block(code, vector_of(element), start, as_is), bits));
  routine.give(leave_if_negative(or_of_range(code, element, start, bytes, as_is)));

  code.resume(has_negative);
  tree changes = or_of_range(code, element, start, bytes, [](tree data) {
    return op(BIT_XOR_EXPR, data, op(PLUS_EXPR, data, data));
  });
  tree zeros =
      code.call(builtin_decl_explicit(BUILT_IN_CLZLL),
                {fold_convert(long_long_unsigned_type_node, op(BIT_IOR_EXPR, changes, 1))});
  routine.give(op(LSHIFT_EXPR, u64(-1), op(MINUS_EXPR, u64(63), zeros)));
  return routine.finish();
}

tree shadow_address(tree address) {
  return op(PLUS_EXPR, op(RSHIFT_EXPR, fold_convert(uint64_type_node, address), ASAN_SHADOW_SHIFT),
            static_cast<HOST_WIDE_INT>(targetm.asan_shadow_offset()));
}

tree region_is_poisoned() {
  tree name = get_identifier("__asan_region_is_poisoned");
  if (symtab_node *known = symtab_node::get_for_asmname(name))
    return known->decl;
  tree decl =
      build_fn_decl(IDENTIFIER_POINTER(name), build_function_type_list(ptr_type_node, ptr_type_node,
                                                                       size_type_node, NULL_TREE));
  SET_DECL_ASSEMBLER_NAME(decl, name);
  DECL_VISIBILITY_SPECIFIED(decl) = 1;
  return cgraph_node::get_create(decl)->decl;
}

// libasan's own scan serves wherever it is not plain that the shadow is there to be read. It is
// slower, above all once it has found poison.
tree write_shadow_routine() {
  // Less than the gap between the two parts of a program's memory, on any target.
  constexpr HOST_WIDE_INT longest_range = HOST_WIDE_INT_1 << 35;
  constexpr HOST_WIDE_INT lowest_mapping = 1 << 16;
  Routine routine("poisoned");
  Code &code = routine.code;
  tree start = routine.parameter(0), end = routine.parameter(1);
  basic_block clean = code.new_label(), poisoned = code.new_label(), elsewhere = code.new_label();
  code.jump_if(LE_EXPR, fold_convert(signed_type_for(uint64_type_node), end), start, clean, 2);
  tree bytes = code.value(op(MINUS_EXPR, end, start));
  code.jump_if(GT_EXPR, bytes, u64(longest_range), poisoned, 1);
  // The upper half of the address space holds the stack and the heap, and none of the shadow.
  tree local = create_tmp_var(char_type_node);
  TREE_ADDRESSABLE(local) = 1;
  tree frame = code.value(fold_convert(uint64_type_node, build_fold_addr_expr(local)));
  for (tree address : {start, code.value(op(PLUS_EXPR, end, 8 * 8))})
    code.jump_if(GE_EXPR, op(BIT_XOR_EXPR, address, frame), op(BIT_AND_EXPR, address, frame),
                 elsewhere, 5);

  // The last granule's shadow may say that just its first few bytes can be touched.
  tree final_byte = code.value(op(MINUS_EXPR, end, 1));
  tree from = code.value(shadow_address(start)), to = code.value(shadow_address(final_byte));
  tree allowed = read_at(code, signed_char_type_node, to);
  basic_block ends_well = code.new_label(), is_long = code.new_label(),
              is_very_long = code.new_label();
  code.jump_if(EQ_EXPR, allowed, integer_zero_node, ends_well, 80);
  code.jump_if(LE_EXPR, allowed, op(BIT_AND_EXPR, final_byte, 7), poisoned, 5);
  code.jump(ends_well);
  code.resume(ends_well);
  tree granules = code.value(op(MINUS_EXPR, to, from));
  code.jump_if(GE_EXPR, granules, u64(8), is_long, 60);
  routine.give(op(BIT_AND_EXPR, read_at(code, uint64_type_node, from),
                  op(MINUS_EXPR, op(LSHIFT_EXPR, u64(1), op(MULT_EXPR, granules, 8)), 1)));

  // The rest goes STEP bytes at a time, and the last step may overlap the one before.
  auto scan = [&](HOST_WIDE_INT step, const std::function<tree(tree)> &read_step) {
    tree at = create_tmp_reg(uint64_type_node), last = code.value(op(MINUS_EXPR, to, step));
    basic_block again = code.new_label();
    code.write(at, from);
    code.jump(again);
    code.resume(again);
    code.jump_if(NE_EXPR, read_step(code.read(at)), u64(0), poisoned, 1);
    code.write(at, op(PLUS_EXPR, code.read(at), step));
    code.jump_if(LT_EXPR, code.read(at), last, again, 85);
    routine.give(read_step(last));
  };
  constexpr HOST_WIDE_INT long_step = 2 * scan_block_bytes;
  code.resume(is_long);
  code.jump_if(GE_EXPR, granules, u64(long_step), is_very_long, 50);
  scan(8, [&](tree at) { return read_at(code, uint64_type_node, at); });
  code.resume(is_very_long);
  scan(long_step, [&](tree at) {
    auto block = [&](tree address) {
      return or_of_block(code, vector_of(uint64_type_node), address,
                         [](tree data) { return data; });
    };
    tree first = block(at);
    return or_of_lanes(
        code,
        code.value(op(BIT_IOR_EXPR, first, block(code.value(op(PLUS_EXPR, at, scan_block_bytes))))),
        64);
  });

  // The shadow of a null pointer is clean, but the crash must come from the original loop.
  code.resume(elsewhere);
  code.jump_if(LT_EXPR, start, u64(lowest_mapping), poisoned, 1);
  // libasan would overlook poison at the end of a granule in which the range starts.
  tree aligned = code.value(op(BIT_AND_EXPR, start, -8));
  routine.give(fold_convert(
      uint64_type_node, code.call(region_is_poisoned(),
                                  {fold_convert(ptr_type_node, aligned),
                                   fold_convert(size_type_node, op(MINUS_EXPR, end, aligned))})));
  code.resume(poisoned);
  routine.give(u64(1));
  code.resume(clean);
  routine.give(u64(0));
  return routine.finish();
}

} // namespace

tree magnitude_routine(tree type) {
  int bits = TYPE_PRECISION(type);
  return routine(TYPE_UNSIGNED(type) ? bits : -bits,
                 [&] { return write_magnitude_routine(bits, !TYPE_UNSIGNED(type)); });
}

tree shadow_routine() {
  return routine(0, write_shadow_routine);
}

tree read_shadow(Code &code, tree address, unsigned bytes) {
  return read_at(code, build_nonstandard_integer_type(bytes * BITS_PER_UNIT, true),
                 shadow_address(address));
}

} // namespace sidecheck
