// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/memory/accesses.h"

#include "model/effects/effects.h"
#include "model/effects/library.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

// Whether ORIGIN is the same at any time and on any thread.
bool never_changes(tree origin) {
  if (!origin)
    return false;
  if (TREE_CODE(origin) == SSA_NAME) {
    gimple *definition = SSA_NAME_DEF_STMT(origin);
    return gimple_assign_single_p(definition) && is_standard_stream(gimple_assign_rhs1(definition));
  }
  if (VAR_P(origin))
    return is_standard_stream(origin) ||
           (is_global_var(origin) && TREE_READONLY(origin) && !DECL_THREAD_LOCAL_P(origin));
  return TREE_CODE(origin) == STRING_CST || TREE_CODE(origin) == CONST_DECL ||
         TREE_CODE(origin) == FUNCTION_DECL;
}

tree bytes_reached(gimple *call, unsigned argument, Reach reach) {
  if (reach.bytes != Reach::unknown_bytes)
    return size_int(reach.bytes);
  attr_fnspec specification = gimple_call_fnspec(as_a<gcall *>(call));
  if (unsigned size; specification.known_p() && specification.arg_specified_p(argument) &&
                     specification.arg_max_access_size_given_by_arg_p(argument, &size))
    return gimple_call_arg(call, size);
  return NULL_TREE;
}

void add_reach(gimple *call, Reach reach, std::vector<Access> &accesses) {
  if (reach.anything) {
    accesses.push_back({call});
    return;
  }
  for (unsigned i = 0; reach.arguments >> i != 0 && i < gimple_call_num_args(call); i++)
    if (tree argument = gimple_call_arg(call, i);
        (reach.arguments >> i & 1) != 0 && POINTER_TYPE_P(TREE_TYPE(argument)))
      accesses.push_back({call, NULL_TREE, argument, bytes_reached(call, i, reach), i});
}

bool add_reference(gimple *statement, tree /*base*/, tree reference, void *accesses) {
  static_cast<std::vector<Access> *>(accesses)->push_back({statement, reference});
  return false;
}

} // namespace

tree object_of(const Access &access) {
  tree object = access.reference ? get_base_address(access.reference) : access.pointer;
  for (;;) {
    if (TREE_CODE(object) == MEM_REF || TREE_CODE(object) == TARGET_MEM_REF)
      object = TREE_OPERAND(object, 0);
    else if (TREE_CODE(object) == ADDR_EXPR)
      object = get_base_address(TREE_OPERAND(object, 0));
    else
      return object;
  }
}

std::vector<Access> reads_of(gimple *statement) {
  std::vector<Access> reads;
  if (is_gimple_debug(statement))
    return reads;
  walk_stmt_load_store_ops(statement, &reads, add_reference, nullptr);
  if (is_gimple_call(statement))
    add_reach(statement, effects_of(statement).reads, reads);
  else if (auto *assembly = dyn_cast<gasm *>(statement);
           assembly && gimple_asm_clobbers_memory_p(assembly))
    reads.push_back({statement});
  auto is_constant = [](const Access &read) {
    std::vector<tree> origins = origins_of(read);
    return std::all_of(origins.begin(), origins.end(), never_changes);
  };
  erase_if(reads, is_constant);
  return reads;
}

std::vector<Access> writes_of(gimple *statement) {
  std::vector<Access> writes;
  if (is_gimple_debug(statement))
    return writes;
  walk_stmt_load_store_ops(statement, &writes, nullptr, add_reference);
  if (is_gimple_call(statement))
    add_reach(statement, effects_of(statement).writes, writes);
  return writes;
}

std::vector<tree> sources_of(gimple *definition) {
  std::vector<tree> sources;
  if (auto *phi = dyn_cast<gphi *>(definition)) {
    for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
      sources.push_back(gimple_phi_arg_def(phi, i));
  } else if (is_gimple_assign(definition)) {
    tree_code code = gimple_assign_rhs_code(definition);
    tree first = gimple_assign_rhs1(definition);
    if (code == POINTER_PLUS_EXPR || code == ADDR_EXPR || code == SSA_NAME ||
        (CONVERT_EXPR_CODE_P(code) && POINTER_TYPE_P(TREE_TYPE(first))))
      sources.push_back(first);
  }
  return sources;
}

std::vector<tree> origins_of(const Access &access) {
  constexpr size_t max_names = 64;
  if (access.is_unlimited())
    return {NULL_TREE};
  std::vector<tree> origins, seen = {object_of(access)};
  for (size_t next = 0; next < seen.size(); next++) {
    tree object = seen[next];
    std::vector<tree> sources;
    if (TREE_CODE(object) == SSA_NAME && seen.size() < max_names)
      sources = sources_of(SSA_NAME_DEF_STMT(object));
    if (sources.empty() && !integer_zerop(object))
      origins.push_back(object);
    for (tree source : sources)
      if (tree found = object_of({access.statement, NULL_TREE, source}); !has(seen, found))
        seen.push_back(found);
  }
  return origins;
}

std::optional<unsigned> parameter_index(tree name) {
  if (!name || TREE_CODE(name) != SSA_NAME || !SSA_NAME_IS_DEFAULT_DEF(name))
    return std::nullopt;
  unsigned index = 0;
  for (tree parameter = DECL_ARGUMENTS(current_function_decl);
       parameter && index < Reach::argument_limit; parameter = DECL_CHAIN(parameter), index++)
    if (parameter == SSA_NAME_VAR(name))
      return index;
  return std::nullopt;
}

bool is_local_variable(tree decl) {
  return decl && DECL_P(decl) && auto_var_in_fn_p(decl, current_function_decl);
}

bool is_scattered(const Access &write) {
  HOST_WIDE_INT offset, size;
  bool is_reversed;
  tree base = write.reference
                  ? get_ref_base_and_extent_hwi(write.reference, &offset, &size, &is_reversed)
                  : NULL_TREE;
  return !base || !DECL_P(base);
}

} // namespace sidecheck
