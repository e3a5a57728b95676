// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/reasons.h"

#include "model/checks/kinds.h"
#include "model/checks/locations.h"

namespace sidecheck {
namespace {

// The variable or field that REFERENCE names, if the user would know it.
std::string name_in_source(tree reference) {
  for (;; reference = TREE_OPERAND(reference, 0)) {
    tree named = TREE_CODE(reference) == COMPONENT_REF ? TREE_OPERAND(reference, 1) : reference;
    if (TREE_CODE(named) == SSA_NAME && SSA_NAME_VAR(named))
      named = SSA_NAME_VAR(named);
    if (DECL_P(named) && DECL_NAME(named) && !DECL_ARTIFICIAL(named)) {
      std::string name = IDENTIFIER_POINTER(DECL_NAME(named));
      return name[0] == '_' || name.find_first_of(".$") != std::string::npos ? "" : name;
    }
    if (!handled_component_p(reference) && TREE_CODE(reference) != MEM_REF &&
        TREE_CODE(reference) != ADDR_EXPR)
      return "";
  }
}

std::string value_of(gimple *statement) {
  std::string name =
      gimple_assign_load_p(statement) ? name_in_source(gimple_assign_rhs1(statement)) : "";
  return name.empty() ? "a value that it reads" + on_line(gimple_location(statement))
                      : "'" + name + "'";
}

// The user wrote no call where a sanitizer has put one.
std::string name_of_call(gimple *call) {
  bool is_sanitizers = is_sanitizer_report(call) ||
                       (gimple_call_internal_p(call) && flag_sanitize != 0) ||
                       gimple_call_builtin_p(call, BUILT_IN_OBJECT_SIZE) ||
                       gimple_call_builtin_p(call, BUILT_IN_DYNAMIC_OBJECT_SIZE);
  return is_sanitizers ? "the sanitizer's check" : "the call";
}

} // namespace

std::string may_be_written(gimple *load, gimple *store) {
  std::string writer = is_gimple_call(store) ? name_of_call(store)
                       : is_a<gasm *>(store) ? "the asm"
                                             : "the store";
  if (tree target = gimple_assign_single_p(store) ? gimple_assign_lhs(store) : NULL_TREE)
    if (std::string name = name_in_source(target); !name.empty())
      writer += " to '" + name + "'";
  return value_of(load) + " may be written by " + writer + on_line(gimple_location(store));
}

std::string reason_for(const Corners::Blame &blame) {
  gimple *source = blame.obstacle.source;
  if (blame.obstacle.store)
    return may_be_written(source, blame.obstacle.store);
  if (blame.ran_out)
    return too_complex;
  if (blame.is_unsafe)
    return value_of(source) + " may be unsafe to read before the loop";
  if (source && gimple_assign_load_p(source))
    return value_of(source) + " comes from memory in each iteration";
  // A built-in that tests for overflow is no call to the user, and the fault is its operands'.
  if (source && is_gimple_call(source) &&
      !(gimple_call_internal_p(source) &&
        TREE_CODE(TREE_TYPE(gimple_call_lhs(source))) == COMPLEX_TYPE))
    return "it depends on the result of " + name_of_call(source) + on_line(gimple_location(source));
  return "it depends on a value that changes in the loop with no known bound";
}

const char *why_no_condition(const Check &check) {
  if (check.removal() == Removal::plain_call)
    return check.rule->passes_if ? "AddressSanitizer would test the call in another way without it"
                                 : "it depends on the length of a string";
  if (check.removal() != Removal::plain_arithmetic)
    return "no guard can test it under these flags";
  return stmt_ends_bb_p(check.statement) ? "its arithmetic may throw, under -fnon-call-exceptions"
                                         : "it tests a vector, or an integer of unusual width";
}

std::string name_of(Loop *nest) {
  gcond *test = final_branch(nest->header);
  if (edge last = controlling_edge(nest->latch);
      last && !(test && loop_exits_from_bb_p(nest, nest->header)))
    test = final_branch(last->src);
  location_t location = test ? gimple_location(test) : UNKNOWN_LOCATION;
  return "the loop" + on_line(location);
}

} // namespace sidecheck
