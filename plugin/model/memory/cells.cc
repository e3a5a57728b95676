// SPDX-License-Identifier: GPL-3.0-or-later
// Follows a variable in memory through the stores of a scope, along GCC's virtual operands.
#include "model/memory/scope.h"

#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

struct Place {
  tree base; // A variable, or a pointer.
  HOST_WIDE_INT first, bits;
};

std::optional<Place> place_of(tree reference) {
  Place place{};
  bool is_reversed;
  tree base = get_ref_base_and_extent_hwi(reference, &place.first, &place.bits, &is_reversed);
  if (!base || is_reversed || TREE_CODE(base) == TARGET_MEM_REF)
    return std::nullopt;
  place.base = TREE_CODE(base) == MEM_REF ? TREE_OPERAND(base, 0) : base;
  if (TREE_CODE(base) == MEM_REF)
    place.first += (mem_ref_offset(base) * BITS_PER_UNIT).force_shwi().to_constant();
  return place;
}

enum class Overlap { unknown, partial, exact };

// How the memory of ACCESS, a plain load or store, lies to that of LOAD.
Overlap overlap_of(gimple *access, gimple *load) {
  if (!gimple_assign_single_p(access))
    return Overlap::partial;
  tree touched = gimple_store_p(access) ? gimple_assign_lhs(access) : gimple_assign_rhs1(access);
  tree read = gimple_assign_rhs1(load);
  if (gimple_clobber_p(access) || gimple_has_volatile_ops(access))
    return Overlap::partial;
  std::optional<Place> one = place_of(touched), other = place_of(read);
  if (!one || !other || one->base != other->base)
    return Overlap::unknown;
  if (one->first == other->first && one->bits == other->bits &&
      types_compatible_p(TREE_TYPE(touched), TREE_TYPE(read)))
    return Overlap::exact;
  return ranges_maybe_overlap_p(one->first, one->bits, other->first, other->bits)
             ? Overlap::partial
             : Overlap::unknown;
}

} // namespace

gimple *Scope::own_store_to(gimple *load) {
  for (gimple *store : aliasing_stores(load))
    if (overlap_of(store, load) == Overlap::exact)
      return store;
  return nullptr;
}

const Cell *Scope::cell_read_by(gimple *statement) {
  if (!forwards_stores_ || !gimple_assign_load_p(statement) || !contains(gimple_bb(statement)) ||
      !result_of(statement))
    return nullptr;
  auto reads_same = [&](gimple *other) {
    return gimple_assign_load_p(other) && result_of(other) &&
           overlap_of(other, statement) == Overlap::exact &&
           get_alias_set(gimple_assign_rhs1(other)) == get_alias_set(gimple_assign_rhs1(statement));
  };
  for (const Cell &cell : cells_)
    if (reads_same(cell.load))
      return gimple_has_volatile_ops(statement) ? nullptr : &cell;
  auto inputs = repeatable_inputs(gimple_assign_lhs(statement));
  if (!inputs ||
      !std::all_of(inputs->begin(), inputs->end(),
                   [&](tree input) { return is_invariant(input); }) ||
      !own_store_to(statement))
    return nullptr;
  for (basic_block block : blocks_)
    for (gimple *first : statements_in(block))
      if (reads_same(first)) {
        tree result = gimple_assign_lhs(first);
        if (dependences_.count(first) != 0 || has_too_many_aliasing_stores(first) ||
            !repeatable_inputs(result))
          return nullptr;
        return &cells_.emplace_back(Cell{first, build1(SAVE_EXPR, TREE_TYPE(result), result)});
      }
  return nullptr;
}

tree Scope::content_of(const Cell &cell, tree state) {
  for (;; state = gimple_vuse(SSA_NAME_DEF_STMT(state))) {
    gimple *definition = SSA_NAME_DEF_STMT(state);
    if (!contains(gimple_bb(definition)))
      return cell.initial;
    if (is_a<gphi *>(definition))
      return state;
    Overlap overlap = has(aliasing_stores(cell.load), definition)
                          ? overlap_of(definition, cell.load)
                          : Overlap::unknown;
    if (overlap != Overlap::unknown)
      return overlap == Overlap::exact ? gimple_assign_rhs1(definition) : NULL_TREE;
  }
}

bool Scope::leads_cell(const gimple *load) const {
  return std::any_of(cells_.begin(), cells_.end(),
                     [&](const Cell &cell) { return cell.load == load; });
}

std::vector<gimple *> Scope::stores_to_disambiguate(gimple *load) {
  bool is_of_cell = leads_cell(load);
  if (!is_of_cell && !is_invariant(gimple_assign_lhs(load)))
    return {};
  std::vector<gimple *> stores = aliasing_stores(load);
  if (is_of_cell)
    erase_if(stores, [&](gimple *store) { return overlap_of(store, load) != Overlap::unknown; });
  return stores;
}

} // namespace sidecheck
