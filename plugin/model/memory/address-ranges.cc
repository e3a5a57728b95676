// SPDX-License-Identifier: GPL-3.0-or-later
// The addresses that an access covers, as seen from a point.
#include "model/values/program-point.h"

#include "model/memory/address.h"
#include "model/memory/footprint.h"
#include "model/values/words.h"

namespace sidecheck::behind {
namespace {

bool is_word(tree value) {
  return is_whole(TREE_TYPE(value)) && TYPE_PRECISION(TREE_TYPE(value)) == TYPE_PRECISION(sizetype);
}

std::optional<std::pair<widest_int, widest_int>> known_range(tree name) {
  int_range_max range;
  if (TREE_CODE(name) != SSA_NAME || !INTEGRAL_TYPE_P(TREE_TYPE(name)) ||
      !get_global_range_query()->range_of_expr(range, name) || range.undefined_p())
    return std::nullopt;
  signop sign = TYPE_SIGN(TREE_TYPE(name));
  return std::pair<widest_int, widest_int>(widest_int::from(range.lower_bound(), sign),
                                           widest_int::from(range.upper_bound(), sign));
}

} // namespace

// GCC's own analysis gives up on an address whose base is loaded in the loop.
std::optional<ProgramPoint::Linear> ProgramPoint::linear(tree value, class loop *loop,
                                                         int depth) const {
  if (tree fixed = express(value, depth))
    return Linear{word(fixed), 0};
  if (!loop || depth == 0)
    return std::nullopt;
  if (TREE_CODE(value) == ADDR_EXPR)
    return address(TREE_OPERAND(value, 0), loop, depth - 1);
  if (TREE_CODE(value) != SSA_NAME)
    return combination(value, loop, depth);

  affine_iv induction;
  if (simple_iv(loop, loop, value, &induction, false) && (is_word(value) || induction.no_overflow))
    if (tree first = express(induction.base))
      if (std::optional<HOST_WIDE_INT> step = small_constant(induction.step))
        return Linear{word(fold_convert(TREE_TYPE(value), first)), *step};
  if (tree arithmetic = arithmetic_of(value))
    if (std::optional<Linear> found = linear(arithmetic, loop, depth - 1))
      return found;
  if (auto range = known_range(value);
      range && wi::ltu_p(range->second - range->first, longest_step))
    return Linear{wide_int_to_tree(sizetype, range->first), 0,
                  wide_int_to_tree(sizetype, range->second - range->first)};
  return std::nullopt;
}

std::optional<ProgramPoint::Linear> ProgramPoint::combination(tree value, class loop *loop,
                                                              int depth) const {
  if (TREE_CODE(value) == RSHIFT_EXPR || TREE_CODE(value) == TRUNC_DIV_EXPR)
    return quotient(value, loop, depth);
  if (!is_word(value) || !(UNARY_CLASS_P(value) || BINARY_CLASS_P(value)))
    return std::nullopt;
  std::optional<Linear> left = linear(TREE_OPERAND(value, 0), loop, depth);
  if (!left || CONVERT_EXPR_P(value))
    return left;
  std::optional<Linear> right =
      BINARY_CLASS_P(value) ? linear(TREE_OPERAND(value, 1), loop, depth) : std::nullopt;
  if (!right)
    return std::nullopt;
  switch (TREE_CODE(value)) {
  case PLUS_EXPR:
  case POINTER_PLUS_EXPR:
    return Linear{word_operation(PLUS_EXPR, left->start, right->start), left->step + right->step,
                  word_operation(PLUS_EXPR, left->slack, right->slack)};
  case MINUS_EXPR:
    return Linear{word_operation(MINUS_EXPR, left->start,
                                 word_operation(PLUS_EXPR, right->start, right->slack)),
                  left->step - right->step, word_operation(PLUS_EXPR, left->slack, right->slack)};
  case MULT_EXPR: {
    std::optional<HOST_WIDE_INT> factor = small_constant(TREE_OPERAND(value, 1));
    if (!factor || std::abs(left->step) > longest_step ||
        (*factor < 0 && !integer_zerop(left->slack)))
      return std::nullopt;
    return Linear{word_operation(MULT_EXPR, left->start, right->start), left->step * *factor,
                  word_operation(MULT_EXPR,
                                 word_operation(MIN_EXPR, left->slack, size_int(max_trips)),
                                 right->start)};
  }
  default:
    return std::nullopt;
  }
}

// The parent `(i - 1) / 2` of a node in a heap lies between the first and the last quotient.
std::optional<ProgramPoint::Linear> ProgramPoint::quotient(tree value, class loop *loop,
                                                           int depth) const {
  tree dividend = TREE_OPERAND(value, 0), last = latch_runs(loop);
  std::optional<Linear> line = linear(dividend, loop, depth);
  HOST_WIDE_INT divisor = small_constant(TREE_OPERAND(value, 1)).value_or(0);
  if (TREE_CODE(value) == RSHIFT_EXPR)
    divisor = divisor < 32 ? HOST_WIDE_INT_1 << std::max<HOST_WIDE_INT>(divisor, 0) : 0;
  if (!last || !line || line->step <= 0 || line->step > longest_step ||
      !integer_zerop(line->slack) || divisor <= 1 || !small_constant(line->start))
    return std::nullopt;
  HOST_WIDE_INT first = *small_constant(line->start);
  if (first < 0 && TYPE_UNSIGNED(TREE_TYPE(dividend))) {
    // The program must skip the iterations in which the dividend has wrapped around.
    auto range = known_range(dividend);
    if (!range || wi::geu_p(range->second, wi::to_widest(size_int(first))))
      return std::nullopt;
  }
  HOST_WIDE_INT lowest = first < 0 && !TYPE_UNSIGNED(TREE_TYPE(dividend)) ? first / divisor - 1 : 0;
  tree highest = word_operation(PLUS_EXPR, size_int(std::max<HOST_WIDE_INT>(first, 0)),
                                word_operation(MULT_EXPR, last, size_int(line->step)));
  return Linear{size_int(lowest), 0,
                word_operation(MINUS_EXPR,
                               word_operation(TRUNC_DIV_EXPR, highest, size_int(divisor)),
                               size_int(lowest))};
}

std::optional<ProgramPoint::Linear> ProgramPoint::address(tree reference, class loop *loop,
                                                          int depth) const {
  std::optional<Address> terms = address_in(reference);
  if (!terms)
    return std::nullopt;
  std::optional<Linear> object = terms->pointer
                                     ? linear(terms->pointer, loop, depth)
                                     : Linear{word(build_fold_addr_expr(terms->variable)), 0};
  std::optional<Linear> within =
      terms->offset ? linear(terms->offset, loop, depth) : Linear{size_zero_node, 0};
  if (!object || !within)
    return std::nullopt;
  return Linear{word_operation(PLUS_EXPR, word_operation(PLUS_EXPR, object->start, within->start),
                               size_int(terms->bytes)),
                object->step + within->step,
                word_operation(PLUS_EXPR, object->slack, within->slack)};
}

// What an access of BYTES in BLOCK covers, as it moves from FIRST through the iterations.
std::optional<AddressRange> ProgramPoint::swept(const Linear &first, tree bytes,
                                                basic_block block) const {
  constexpr HOST_WIDE_INT longest_gap = 64;
  class loop *loop = block->loop_father;
  edge exit = nullptr;
  tree latches = latch_runs(loop, &exit);
  if (!latches)
    return std::nullopt;
  bool follows_exit = block != exit->src && dominated_by_p(CDI_DOMINATORS, block, exit->src);
  tree last = follows_exit
                  ? word_operation(MINUS_EXPR, word_operation(MAX_EXPR, latches, size_one_node),
                                   size_one_node)
                  : latches;
  tree span = word_operation(MULT_EXPR, last, size_int(std::abs(first.step)));
  AddressRange range = {
      first.start,
      word_operation(PLUS_EXPR, word_operation(PLUS_EXPR, first.start, first.slack), bytes)};
  if (first.step > 0)
    range.high = word_operation(PLUS_EXPR, range.high, span);
  else
    range.low = word_operation(MINUS_EXPR, range.low, word_operation(MIN_EXPR, span, range.low));
  if (exit != single_exit(loop) || !dominated_by_p(CDI_DOMINATORS, loop->latch, block) ||
      !integer_zerop(first.slack) || !tree_fits_shwi_p(bytes) || std::abs(first.step) > longest_gap)
    return range;
  tree is_empty = follows_exit ? fold_build2(EQ_EXPR, boolean_type_node, latches, size_zero_node)
                               : boolean_false_node;
  range.readable_bytes = fold_build3(COND_EXPR, sizetype, is_empty, size_zero_node,
                                     word_operation(PLUS_EXPR, span, bytes));
  return range;
}

std::optional<AddressRange> ProgramPoint::range_of(const Access &access, class loop *loop) const {
  if (std::optional<Footprint> footprint = loop ? std::nullopt : footprint_of(access))
    if (tree low = express(footprint->low), bytes = express(footprint->bytes); low && bytes)
      return AddressRange{low, word_operation(PLUS_EXPR, low, bytes), bytes};
  std::optional<Linear> first;
  tree bytes = NULL_TREE;
  if (access.reference && !contains_bitfld_component_ref_p(access.reference)) {
    first = address(access.reference, loop, deepest);
    bytes = TYPE_SIZE_UNIT(TREE_TYPE(access.reference));
  } else if (access.bytes) {
    first = linear(access.pointer, loop, deepest);
    bytes = access.bytes;
  }
  if (!first || !bytes || !(bytes = express(bytes)) || std::abs(first->step) > longest_step)
    return std::nullopt;
  if (first->step != 0) {
    std::optional<AddressRange> range = swept(*first, bytes, gimple_bb(access.statement));
    if (range && !access.reference) // A callee's reach is only a bound.
      range->readable_bytes = NULL_TREE;
    return range;
  }
  bool is_exact = !loop && access.reference && integer_zerop(first->slack);
  return AddressRange{
      first->start,
      word_operation(PLUS_EXPR, word_operation(PLUS_EXPR, first->start, first->slack), bytes),
      is_exact ? bytes : NULL_TREE};
}

} // namespace sidecheck::behind
