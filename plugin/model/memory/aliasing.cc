// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/memory/aliasing.h"

#include "model/checks/kinds.h"
#include "model/effects/effects.h"

namespace sidecheck {
namespace {

// What an inlined function's `restrict` promises holds for one call, and so across iterations only
// of that function's own loops. NEST may be null.
tree without_local_restrict(tree reference, const Loop *nest) {
  tree base = get_base_address(reference);
  if (!base || TREE_CODE(base) != MEM_REF || MR_DEPENDENCE_CLIQUE(base) <= 1 ||
      (nest && MR_DEPENDENCE_CLIQUE(base) == nest->owned_clique))
    return reference;
  reference = unshare_expr(reference);
  MR_DEPENDENCE_CLIQUE(get_base_address(reference)) = 0;
  return reference;
}

// `p[0]` and `p[1]` meet once `p` has moved. Two fields of one structure do not.
bool may_meet_after_moving(tree written, tree read, bool types_tell) {
  if (!base_pointer_of(read) || base_pointer_of(written) != base_pointer_of(read))
    return false;
  if (!types_tell)
    return true;
  if (TREE_CODE(written) == COMPONENT_REF && TREE_CODE(read) == COMPONENT_REF) {
    tree one = TREE_OPERAND(written, 1), other = TREE_OPERAND(read, 1);
    if (one != other && DECL_CONTEXT(one) == DECL_CONTEXT(other) &&
        TREE_CODE(DECL_CONTEXT(one)) == RECORD_TYPE && get_alias_set(read) != 0)
      return false;
  }
  return alias_sets_conflict_p(get_alias_set(written), get_alias_set(read));
}

// The oracle follows a call's pointers back to their bases and compares offsets from there. So an
// access that is compared with a call's stands for all of the objects that it may point into.
ao_ref whole_objects_of(const Access &access, bool types_tell) {
  tree object = object_of(access);
  ao_ref whole;
  if (DECL_P(object)) {
    ao_ref_init(&whole, access.reference ? access.reference : object);
    ao_ref_base(&whole);
    whole.ref = NULL_TREE;
  } else {
    ao_ref_init_from_ptr_and_size(
        &whole, POINTER_TYPE_P(TREE_TYPE(object)) ? object : build_fold_addr_expr(object),
        NULL_TREE);
    whole.offset = -(HOST_WIDE_INT_1 << (HOST_BITS_PER_WIDE_INT - 3));
  }
  whole.base_alias_set = 0;
  whole.ref_alias_set = types_tell && access.reference ? get_alias_set(access.reference) : 0;
  return whole;
}

bool may_alias(const Access &write, const Access &read, bool types_tell) {
  if (write.reference && read.reference)
    return refs_may_alias_p(write.reference, without_local_restrict(read.reference, nullptr),
                            types_tell) ||
           may_meet_after_moving(write.reference, read.reference, types_tell);
  if (write.is_unlimited() && read.is_unlimited())
    return true;
  if (read.is_unlimited()) {
    ao_ref written = whole_objects_of(write, types_tell);
    // GCC takes `exit` for a leaf, which reads no static variable. Its handlers may.
    Effects reader = effects_of(read.statement);
    tree base = ao_ref_base(&written);
    if ((reader.is_fence || reader.may_fail) && !(DECL_P(base) && !is_global_var(base)))
      return true;
    return ref_maybe_used_by_stmt_p(read.statement, &written, types_tell);
  }
  ao_ref object = whole_objects_of(read, types_tell);
  if (!write.reference &&
      !call_may_clobber_ref_p_1(as_a<gcall *>(write.statement), &object, types_tell))
    return false;
  if (write.is_unlimited())
    return true;
  ao_ref written = whole_objects_of(write, types_tell);
  return alias_sets_conflict_p(written.ref_alias_set, object.ref_alias_set) != 0 &&
         refs_may_alias_p_1(&written, &object, false);
}

} // namespace

tree base_pointer_of(tree reference) {
  tree base = get_base_address(reference);
  return base && TREE_CODE(base) == MEM_REF ? TREE_OPERAND(base, 0) : NULL_TREE;
}

bool may_feed(const Access &write, const Access &read) {
  return may_alias(write, read, flag_strict_aliasing);
}

bool may_feed_within(const Loop *nest, gimple *store, const Access &read, bool moves) {
  if (stmt_may_clobber_ref_p(store, without_local_restrict(read.reference, nest)))
    return true;
  std::vector<Access> writes = moves ? writes_of(store) : std::vector<Access>();
  return std::any_of(writes.begin(), writes.end(), [&](const Access &write) {
    return write.reference
               ? may_meet_after_moving(write.reference, read.reference, flag_strict_aliasing)
               : may_feed(write, read);
  });
}

bool may_disturb(const Access &write, const Access &read) {
  return may_alias(write, read, flag_strict_aliasing && keeps_type(write));
}

bool keeps_type(const Access &write) {
  constexpr int farthest = 64;
  if (!write.reference)
    return !effects_of(write.statement).may_retype;
  gimple_stmt_iterator it = gsi_for_stmt(write.statement);
  for (int distance = 0; distance < farthest && !gimple_clobber_p(write.statement); distance++) {
    gsi_prev_nondebug(&it);
    // A job may be sent at a sanitizer's call, but nowhere else within a block.
    if (gsi_end_p(it) || is_sanitizer_report(gsi_stmt(it)))
      break;
    if (gimple_assign_load_p(gsi_stmt(it))) {
      tree loaded = gimple_assign_rhs1(gsi_stmt(it));
      if (operand_equal_p(loaded, write.reference) &&
          get_alias_set(loaded) == get_alias_set(write.reference))
        return true;
    }
  }
  return false;
}

} // namespace sidecheck
