// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/values/saturation.h"

namespace sidecheck {
namespace {

// Multiples of SSA names, modulo 2^64. The null tree stands for one.
using Sum = std::map<tree, uint64_t>;

constexpr unsigned max_sum_steps = 64;

tree_code code_defining(tree value) {
  return TREE_CODE(value) == SSA_NAME && is_gimple_assign(SSA_NAME_DEF_STMT(value))
             ? gimple_assign_rhs_code(SSA_NAME_DEF_STMT(value))
             : ERROR_MARK;
}

std::array<tree, 2> operands_defining(tree value) {
  return {gimple_assign_rhs1(SSA_NAME_DEF_STMT(value)),
          gimple_assign_rhs2(SSA_NAME_DEF_STMT(value))};
}

void add_to_sum(tree value, uint64_t factor, Sum &sum, unsigned &steps) {
  tree_code code = code_defining(value);
  if ((code == PLUS_EXPR || code == MINUS_EXPR) && steps++ < max_sum_steps) {
    add_to_sum(operands_defining(value)[0], factor, sum, steps);
    add_to_sum(operands_defining(value)[1], code == PLUS_EXPR ? factor : -factor, sum, steps);
    return;
  }
  bool is_number = TREE_CODE(value) == INTEGER_CST;
  tree name = is_number ? NULL_TREE : value;
  if ((sum[name] += is_number ? factor * TREE_INT_CST_LOW(value) : factor) == 0)
    sum.erase(name);
}

Sum plus(Sum sum, tree value, int factor) {
  unsigned steps = 0;
  add_to_sum(value, factor, sum, steps);
  return sum;
}

// The value is `MAX (whole, used) + rest`. If REST is minus USED, that is `whole - used` or zero.
std::optional<SaturatingDecrease> as_decrease(const Sum &rest, tree whole, tree used) {
  if (!plus(rest, used, 1).empty())
    return std::nullopt;
  // Only if WHOLE is no less than the room does the difference not wrap when the room is enough.
  std::vector<tree> rooms = {whole};
  if (code_defining(whole) == MAX_EXPR)
    for (tree operand : operands_defining(whole))
      rooms.push_back(operand);
  for (tree room : rooms)
    if (Sum change = plus(plus(rest, whole, 1), room, -1);
        change.size() == 1 && change.count(NULL_TREE) != 0 && -change[NULL_TREE] <= INT_MAX)
      return SaturatingDecrease{room, static_cast<long>(-change[NULL_TREE])};
  return std::nullopt;
}

} // namespace

std::optional<SaturatingDecrease> as_saturating_decrease(tree value) {
  tree type = TREE_TYPE(value);
  if ((code_defining(value) != PLUS_EXPR && code_defining(value) != MINUS_EXPR) ||
      TREE_CODE(type) != INTEGER_TYPE || !TYPE_UNSIGNED(type) || TYPE_PRECISION(type) != 64)
    return std::nullopt;
  const Sum sum = plus({}, value, 1);
  // Of several answers the same one must be chosen, wherever the names lie in memory.
  std::optional<SaturatingDecrease> found;
  unsigned newest = 0;
  for (auto [name, factor] : sum)
    if (name && factor == 1 && code_defining(name) == MAX_EXPR && SSA_NAME_VERSION(name) > newest) {
      auto [one, other] = operands_defining(name);
      Sum rest = plus(sum, name, -1);
      auto decrease = as_decrease(rest, one, other);
      if (decrease || (decrease = as_decrease(rest, other, one))) {
        found = decrease;
        newest = SSA_NAME_VERSION(name);
      }
    }
  return found;
}

} // namespace sidecheck
