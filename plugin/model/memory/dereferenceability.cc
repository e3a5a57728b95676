// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/memory/dereferenceability.h"

#include "model/effects/effects.h"

namespace sidecheck {
namespace {

// The object that ADDRESS points into, if it is a constant distance from a pointer's target.
tree strip_constant_offset(tree address, HOST_WIDE_INT &bytes) {
  auto *definition = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(address));
  if (!definition)
    return NULL_TREE;
  tree first = gimple_assign_rhs1(definition);
  if (gimple_assign_rhs_code(definition) == POINTER_PLUS_EXPR &&
      tree_fits_shwi_p(gimple_assign_rhs2(definition))) {
    bytes += tree_to_shwi(gimple_assign_rhs2(definition));
    return first;
  }
  poly_int64 offset;
  HOST_WIDE_INT constant;
  tree base = TREE_CODE(first) == ADDR_EXPR
                  ? get_addr_base_and_unit_offset(TREE_OPERAND(first, 0), &offset)
                  : NULL_TREE;
  if (!base || TREE_CODE(base) != MEM_REF || !offset.is_constant(&constant) ||
      !integer_zerop(TREE_OPERAND(base, 1)))
    return NULL_TREE;
  bytes += constant;
  return TREE_OPERAND(base, 0);
}

// A field of a structure that a pointer points to.
struct Field {
  tree object;
  HOST_WIDE_INT end; // In bits.
};

std::optional<Field> as_field(tree reference) {
  tree object = reference;
  while (TREE_CODE(object) == COMPONENT_REF &&
         TREE_CODE(TREE_TYPE(TREE_OPERAND(object, 0))) == RECORD_TYPE)
    object = TREE_OPERAND(object, 0);
  HOST_WIDE_INT first, bits;
  bool is_reversed;
  if (TREE_CODE(object) != MEM_REF ||
      !get_ref_base_and_extent_hwi(reference, &first, &bits, &is_reversed))
    return std::nullopt;
  return Field{object, first + bits};
}

} // namespace

bool is_frame_or_thread_bound(tree decl) {
  if (VAR_P(decl))
    return !is_global_var(decl) || DECL_THREAD_LOCAL_P(decl);
  return TREE_CODE(decl) == PARM_DECL || TREE_CODE(decl) == RESULT_DECL;
}

bool vouches_for(gimple *access, tree reference) {
  constexpr HOST_WIDE_INT small_structure = 64;
  if (!gimple_assign_single_p(access) || !gimple_vuse(access) || gimple_clobber_p(access))
    return false;
  auto wanted = as_field(reference);
  auto touched =
      as_field(gimple_store_p(access) ? gimple_assign_lhs(access) : gimple_assign_rhs1(access));
  if (!wanted || !touched || !operand_equal_p(wanted->object, touched->object, OEP_ADDRESS_OF))
    return false;
  tree type = TREE_TYPE(wanted->object);
  HOST_WIDE_INT size = int_size_in_bytes(type);
  return TYPE_MAIN_VARIANT(type) == TYPE_MAIN_VARIANT(TREE_TYPE(touched->object)) &&
         (wanted->end <= touched->end || (size > 0 && size <= small_structure));
}

Dereferenceability::Dereferenceability(function *fun, const Loads &peeled)
    : fun_(fun), peeled_(peeled), may_be_freed_(last_basic_block_for_fn(fun)) {
  std::vector<basic_block> pending;
  basic_block block;
  FOR_EACH_BB_FN (block, fun) {
    if (may_free(block))
      pending.push_back(block);
  }
  while (!pending.empty()) {
    block = pending.back();
    pending.pop_back();
    if (may_be_freed_[block->index])
      continue;
    may_be_freed_[block->index] = true;
    for (edge out : block->succs)
      pending.push_back(out->dest);
  }
}

bool Dereferenceability::is_safe_at(gimple *load, basic_block block) const {
  return peeled_.count(load) != 0 ||
         (!may_be_freed_[block->index] && is_in_parameter(gimple_assign_rhs1(load)));
}

bool Dereferenceability::is_in_parameter(tree reference) const {
  // Without that flag the program may well test `this`, or a reference, for null.
  if (!flag_delete_null_pointer_checks)
    return false;
  HOST_WIDE_INT first_bit, bits;
  bool is_reversed;
  tree base = get_ref_base_and_extent_hwi(reference, &first_bit, &bits, &is_reversed);
  if (!base || TREE_CODE(base) != MEM_REF || !tree_fits_shwi_p(TREE_OPERAND(base, 1)))
    return false;
  HOST_WIDE_INT bytes = tree_to_shwi(TREE_OPERAND(base, 1));
  tree pointer = TREE_OPERAND(base, 0);
  while (pointer && TREE_CODE(pointer) == SSA_NAME && !SSA_NAME_IS_DEFAULT_DEF(pointer))
    pointer = strip_constant_offset(pointer, bytes);
  if (!pointer || TREE_CODE(pointer) != SSA_NAME || TREE_CODE(SSA_NAME_VAR(pointer)) != PARM_DECL)
    return false;

  tree parameter = SSA_NAME_VAR(pointer), type = TREE_TYPE(parameter);
  bool is_this =
      TREE_CODE(TREE_TYPE(fun_->decl)) == METHOD_TYPE && parameter == DECL_ARGUMENTS(fun_->decl);
  // Fortran passes a scalar or the first element of an empty array alike.
  if ((TREE_CODE(type) != REFERENCE_TYPE && !is_this) || TREE_CODE(TREE_TYPE(type)) != RECORD_TYPE)
    return false;
  first_bit += bytes * BITS_PER_UNIT;
  return first_bit >= 0 && first_bit + bits <= int_size_in_bytes(TREE_TYPE(type)) * BITS_PER_UNIT;
}

} // namespace sidecheck
