// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/memory/footprint.h"

#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "model/memory/address-ranges.h"
#include "model/slices/costs.h"
#include "model/slices/function-info.h"

namespace sidecheck::behind {
namespace {

// Holds a list of (position of a parameter, (low, bytes)). In those expressions `*N` stands for
// parameter N.
constexpr const char *attribute_name = "sidecheck footprints 2";

constexpr size_t max_reads = 8;

// EXPRESSION, with what LEAF makes of each name or parameter in it, or null.
// It has only built-in types, which -flto can stream outside of any function.
template <typename Leaf> tree rebuild(tree expression, bool folds, const Leaf &leaf) {
  if (TREE_CODE(expression) == SAVE_EXPR)
    return rebuild(TREE_OPERAND(expression, 0), folds, leaf);
  tree type = TREE_TYPE(expression);
  if (POINTER_TYPE_P(type))
    type = ptr_type_node;
  else if (TREE_CODE(type) == BOOLEAN_TYPE && TYPE_PRECISION(type) == 1)
    type = boolean_type_node;
  else if (!INTEGRAL_TYPE_P(type) || TYPE_PRECISION(type) > 2 * TYPE_PRECISION(sizetype))
    return NULL_TREE;
  else if (type != sizetype)
    type = build_nonstandard_integer_type(TYPE_PRECISION(type), TYPE_UNSIGNED(type));
  if (TREE_CODE(expression) == INTEGER_CST)
    return wide_int_to_tree(type, wi::to_wide(expression));
  if (TREE_CODE(expression) == SSA_NAME || TREE_CODE(expression) == INDIRECT_REF)
    return leaf(expression, type);

  std::array<tree, 3> operands = {};
  if (!EXPR_P(expression) || TREE_OPERAND_LENGTH(expression) > static_cast<int>(operands.size()))
    return NULL_TREE;
  for (int i = 0; i < TREE_OPERAND_LENGTH(expression); i++)
    if (!(operands[i] = rebuild(TREE_OPERAND(expression, i), folds, leaf)))
      return NULL_TREE;
  tree_code code = TREE_CODE(expression);
  tree node = operands[2]   ? build3(code, type, operands[0], operands[1], operands[2])
              : operands[1] ? build2(code, type, operands[0], operands[1])
                            : build1(code, type, operands[0]);
  return folds ? fold(node) : node;
}

tree in_terms_of_parameters(tree expression) {
  return rebuild(expression, false, [](tree name, tree type) {
    std::optional<unsigned> index = parameter_index(name);
    return index ? build1(INDIRECT_REF, type, build_int_cst(unsigned_type_node, *index))
                 : NULL_TREE;
  });
}

tree in_terms_of_arguments(tree expression, const gimple *call) {
  return rebuild(expression, true, [&](tree parameter, tree type) {
    unsigned HOST_WIDE_INT index = tree_to_uhwi(TREE_OPERAND(parameter, 0));
    tree argument = index < gimple_call_num_args(call) ? gimple_call_arg(call, index) : NULL_TREE;
    bool fits = argument && is_whole(TREE_TYPE(argument)) &&
                TYPE_PRECISION(TREE_TYPE(argument)) >= TYPE_PRECISION(type);
    return fits ? fold_convert(type, argument) : NULL_TREE;
  });
}

// Whether STATEMENT, which uses the DERIVED pointers, would do the same if all were displaced.
bool is_relocatable(gimple *statement, const std::unordered_set<tree> &derived) {
  auto is_derived = [&](tree value) { return derived.count(value) != 0; };
  if (auto *phi = dyn_cast<gphi *>(statement)) {
    for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
      if (!is_derived(gimple_phi_arg_def(phi, i)))
        return false;
    return true;
  }
  if (auto *branch = dyn_cast<gcond *>(statement))
    return is_derived(gimple_cond_lhs(branch)) && is_derived(gimple_cond_rhs(branch));
  // Not even a callee with a footprint may get it: GCC may yet clone that for one constant address.
  if (!is_gimple_assign(statement))
    return false;
  if (gimple_assign_load_p(statement) || is_derived(gimple_assign_lhs(statement)))
    return true;
  return gimple_assign_rhs_code(statement) == POINTER_DIFF_EXPR &&
         is_derived(gimple_assign_rhs1(statement)) && is_derived(gimple_assign_rhs2(statement));
}

// Whether nothing depends on the address in PARAMETER but where the function reads.
bool is_relocatable(tree parameter) {
  std::vector<tree> names = {parameter};
  std::unordered_set<tree> derived = {parameter};
  std::vector<gimple *> users;
  for (size_t next = 0; next < names.size(); next++) {
    for (gimple *user : users_of(names[next])) {
      users.push_back(user);
      if (tree result = result_of(user); result && POINTER_TYPE_P(TREE_TYPE(result)) &&
                                         !sources_of(user).empty() && derived.insert(result).second)
        names.push_back(result);
    }
  }
  return std::all_of(users.begin(), users.end(),
                     [&](gimple *user) { return is_relocatable(user, derived); });
}

std::optional<AddressRange> certain_range(const FunctionInfo &info, const Access &read) {
  basic_block block = gimple_bb(read.statement);
  class loop *loop = loop_outer(block->loop_father) ? block->loop_father : nullptr;
  basic_block exit = EXIT_BLOCK_PTR_FOR_FN(cfun);
  if (loop_depth(block->loop_father) > 1 || !single_pred_p(exit) ||
      !dominated_by_p(CDI_DOMINATORS, single_pred(exit), loop ? loop->header : block) ||
      (read.reference && get_object_alignment(read.reference) > copy_alignment * BITS_PER_UNIT))
    return std::nullopt;
  Availability entry = Availability::on_function_entry();
  std::optional<AddressRange> range =
      loop ? range_of(read, info.bounds_of(loop, entry)) : range_of(read, entry);
  return range && range->readable_bytes ? range : std::nullopt;
}

// The reads through one parameter.
struct Reads {
  tree parameter;
  std::vector<Access> accesses;
};

// READS lie in one object, so all that is between them can be read as well.
tree hull_of(const FunctionInfo &info, const Reads &reads) {
  tree start = fold_convert(sizetype, reads.parameter);
  tree highest = TYPE_MAX_VALUE(ssizetype), lowest = TYPE_MIN_VALUE(ssizetype);
  tree low = highest, high = lowest; // From `start`.
  for (const Access &read : reads.accesses) {
    std::optional<AddressRange> range = certain_range(info, read);
    if (!range)
      return NULL_TREE;
    tree is_empty = fold_build2(EQ_EXPR, boolean_type_node, range->readable_bytes, size_zero_node);
    auto widen = [&](tree_code outer, tree bound, tree neutral, tree own) {
      return fold_build2(
          outer, ssizetype, bound,
          fold_build3(COND_EXPR, ssizetype, is_empty, neutral, fold_convert(ssizetype, own)));
    };
    tree offset = fold_build2(MINUS_EXPR, sizetype, range->low, start);
    low = widen(MIN_EXPR, low, highest, offset);
    high = widen(MAX_EXPR, high, lowest,
                 fold_build2(PLUS_EXPR, sizetype, offset, range->readable_bytes));
  }
  tree bytes = fold_build2(MINUS_EXPR, sizetype, fold_convert(sizetype, high),
                           fold_convert(sizetype, fold_build2(MIN_EXPR, ssizetype, low, high)));
  low =
      in_terms_of_parameters(fold_build2(PLUS_EXPR, sizetype, start, fold_convert(sizetype, low)));
  bytes = in_terms_of_parameters(bytes);
  return low && bytes ? build_tree_list(low, bytes) : NULL_TREE;
}

// By the position of each parameter whose memory could be copied.
std::map<unsigned, Reads> relocatable_reads() {
  std::map<unsigned, Reads> reads;
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    for (gimple *statement : statements_in(block))
      for (const Access &read : reads_of(statement))
        for (tree origin : origins_of(read))
          if (std::optional<unsigned> index = parameter_index(origin)) {
            reads[*index].parameter = origin;
            reads[*index].accesses.push_back(read);
          }
  for (auto it = reads.begin(); it != reads.end();)
    if (it->second.accesses.size() > max_reads || !is_relocatable(it->second.parameter))
      it = reads.erase(it);
    else
      ++it;
  return reads;
}

} // namespace

bool may_have_footprints(const Effects &summary) {
  return !summary.is_fence && !summary.may_fail && !summary.is_recursive &&
         !summary.reads.anything && summary.writes.is_empty() &&
         summary.cycles >= costs::publication && !relocatable_reads().empty();
}

tree footprints_attribute(const Options &options) {
  FunctionInfo info(options);
  tree footprints = NULL_TREE;
  for (const auto &[index, accesses] : relocatable_reads())
    if (tree hull = hull_of(info, accesses))
      footprints = tree_cons(build_int_cst(unsigned_type_node, index), hull, footprints);
  return footprints ? build_tree_list(get_identifier(attribute_name), footprints) : NULL_TREE;
}

std::optional<Footprint> footprint_of(const Access &access) {
  tree callee = access.pointer ? gimple_call_fndecl(access.statement) : NULL_TREE;
  // A clone has other parameters.
  if (!callee || !DECL_NAME(callee) || strchr(IDENTIFIER_POINTER(DECL_NAME(callee)), '.'))
    return std::nullopt;
  tree attribute = lookup_attribute(attribute_name, DECL_ATTRIBUTES(callee));
  for (tree entry = attribute ? TREE_VALUE(attribute) : NULL_TREE; entry; entry = TREE_CHAIN(entry))
    if (tree_to_uhwi(TREE_PURPOSE(entry)) == access.argument) {
      tree low = in_terms_of_arguments(TREE_PURPOSE(TREE_VALUE(entry)), access.statement);
      tree bytes = in_terms_of_arguments(TREE_VALUE(TREE_VALUE(entry)), access.statement);
      if (low && bytes)
        return Footprint{fold_convert(sizetype, low), fold_convert(sizetype, bytes)};
    }
  return std::nullopt;
}

} // namespace sidecheck::behind
