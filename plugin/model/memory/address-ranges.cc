// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/memory/address-ranges.h"

#include "model/memory/footprint.h"
#include "model/values/words.h"

namespace sidecheck::behind {
namespace {

// No address is so high, and no sum of two such numbers overflows.
constexpr HOST_WIDE_INT end_of_memory = HOST_WIDE_INT_1 << 61;

tree size_of(const Access &access) {
  if (!access.reference)
    return access.bytes;
  return contains_bitfld_component_ref_p(access.reference)
             ? NULL_TREE
             : TYPE_SIZE_UNIT(TREE_TYPE(access.reference));
}

// If the loop of BLOCK is sure to step through ADDRESS with no wide gaps, returns the condition
// under which it takes a step at all. Otherwise null.
tree sweeps(const Polynomial &address, basic_block block, LoopBounds &bounds) {
  constexpr int longest_step = 64;
  Loop *loop = block->loop_father;
  AtomId counter = bounds.values().counter(loop);
  Polynomial step = address.coefficient(counter);
  std::optional<LoopBounds::CountedExit> counted = bounds.counted_exit(loop);
  if (!counted || !counted->count.is_exact || counted->exit != single_exit(loop) ||
      !dominated_by_p(CDI_DOMINATORS, loop->latch, block) || !step.is_constant() ||
      step.constant() == 0 || abs(step.constant()) > longest_step ||
      !bounds.is_available(address.coefficient(counter, 0)) ||
      !bounds.is_available(counted->count.distance))
    return NULL_TREE;
  return counted->precedes(block) ? bounds.is_natural(counted->count.distance) : boolean_true_node;
}

} // namespace

std::optional<AddressRange> range_of(const Access &access, const Availability &point) {
  if (std::optional<Footprint> footprint = footprint_of(access))
    if (tree low = point.express(footprint->low), bytes = point.express(footprint->bytes);
        low && bytes)
      return AddressRange{low, word_operation(PLUS_EXPR, low, bytes), bytes};
  tree bytes = size_of(access) ? point.express(size_of(access)) : NULL_TREE;
  if (!bytes)
    return std::nullopt;
  tree low = access.reference ? point.address_of(access.reference) : point.express(access.pointer);
  if (!low)
    return std::nullopt;
  // What a callee may reach is only a bound on what it reads.
  return AddressRange{word(low), word_operation(PLUS_EXPR, low, bytes),
                      access.reference ? bytes : NULL_TREE};
}

std::optional<AddressRange> range_of(const Access &access, LoopBounds bounds) {
  Values &values = bounds.values();
  basic_block block = gimple_bb(access.statement);
  tree size = size_of(access);
  if (!size || !is_gimple_val(size) || !is_modelled(TREE_TYPE(size)))
    return std::nullopt;
  std::optional<Polynomial> start =
      access.reference ? values.address_of(access.reference) : values.congruent(access.pointer);
  if (!start)
    return std::nullopt;
  Polynomial address = bounds.unwrapped(*start, block);
  std::optional<Polynomial> low = bounds.extreme(address, -1, block);
  std::optional<Polynomial> high = bounds.extreme(address + values.value(size), 1, block);
  if (!low || !high || !bounds.assume(Polynomial(mpz_class(end_of_memory)) - (*high - *low), block))
    return std::nullopt;

  tree is_known = bounds.take_assumptions();
  auto if_known = [&](const Polynomial &form, HOST_WIDE_INT otherwise) {
    return fold_build3(COND_EXPR, sizetype, is_known, bounds.word_of(form), size_int(otherwise));
  };
  AddressRange range = {if_known(*low, 0), if_known(*high, end_of_memory)};
  if (tree runs = access.reference ? sweeps(address, block, bounds) : NULL_TREE)
    range.readable_bytes = fold_build3(
        COND_EXPR, sizetype, is_known,
        fold_build3(COND_EXPR, sizetype, runs, bounds.word_of(*high - *low), size_zero_node),
        size_int(end_of_memory));
  return range;
}

} // namespace sidecheck::behind
