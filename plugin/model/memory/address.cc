// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/memory/address.h"

namespace sidecheck {

std::optional<Address> address_in(tree reference, bool is_taken) {
  Address address;
  poly_int64 size, position;
  machine_mode mode;
  int is_unsigned, is_reversed, is_volatile = 0;
  tree base = get_inner_reference(reference, &size, &position, &address.offset, &mode, &is_unsigned,
                                  &is_reversed, &is_volatile);
  HOST_WIDE_INT bits;
  if (!position.is_constant(&bits) || bits % BITS_PER_UNIT != 0 ||
      !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(base))))
    return std::nullopt;
  address.bytes = bits / BITS_PER_UNIT;
  if (TREE_CODE(base) == MEM_REF && TREE_CODE(TREE_TYPE(TREE_OPERAND(base, 0))) != VECTOR_TYPE) {
    address.pointer = TREE_OPERAND(base, 0);
    address.bytes = (mem_ref_offset(base) + address.bytes).force_shwi().to_constant();
    return address;
  }
  if ((!VAR_P(base) && TREE_CODE(base) != PARM_DECL) || !(is_taken || may_be_aliased(base)) ||
      (VAR_P(base) && DECL_HARD_REGISTER(base)))
    return std::nullopt;
  address.variable = base;
  return address;
}

} // namespace sidecheck
