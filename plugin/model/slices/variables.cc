// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/slices/variables.h"

#include "model/cfg/tail-calls.h"

namespace sidecheck::behind {
namespace {

using Use = Mention::Use;

constexpr HOST_WIDE_INT largest_copy_bytes = 256;
// The owner runs a slice on top of the frame that holds the original.
constexpr HOST_WIDE_INT largest_scratch_bytes = 8192;

// Whether one execution of the region could read what the one before it wrote.
bool may_carry_over(const Region &region, tree variable, const std::vector<Mention> &mentions) {
  class loop *loop = region.head->loop_father;
  if (region.head->flags & BB_IRREDUCIBLE_LOOP)
    return true;
  if (!loop_outer(loop))
    return false;
  // A temporary has no clobber, but lives no longer than its statement. An array may be a VLA's.
  bool is_temporary = VAR_P(variable) && !DECL_NAME(variable) && DECL_ARTIFICIAL(variable) &&
                      TREE_CODE(TREE_TYPE(variable)) != ARRAY_TYPE;
  for (const Mention &mention : mentions) {
    bool is_within = flow_bb_inside_loop_p(loop, gimple_bb(mention.statement));
    if (mention.use != Use::end_of_life)
      is_temporary &= is_within;
    else if (is_within && gimple_assign_lhs(mention.statement) == variable &&
             CLOBBER_KIND(gimple_assign_rhs1(mention.statement)) != CLOBBER_UNDEF)
      return false;
  }
  return !is_temporary;
}

} // namespace

std::unordered_set<tree> written_variables(const std::vector<gimple *> &body) {
  std::unordered_set<tree> written;
  for (gimple *statement : body)
    if (!gimple_clobber_p(statement))
      for (const Access &write : writes_of(statement))
        for (tree origin : origins_of(write))
          written.insert(origin);
  return written;
}

bool is_scratch(const FunctionInfo &info, const Region &region, const RegionStatements &statements,
                tree variable) {
  if (TREE_CODE(variable) == RESULT_DECL)
    return false;
  const std::vector<Mention> &mentions = info.mentions_of(variable);
  // In reverse postorder what follows a loop may come before its body, but not before its start.
  unsigned start = gimple_uid(statements.interior().front());
  bool is_reached = false;
  for (const Mention &mention : mentions) {
    if (mention.use == Use::end_of_life)
      continue;
    if (statements.holds(mention.statement))
      is_reached = true;
    else if (is_reached || gimple_uid(mention.statement) > start || mention.use == Use::address)
      return false;
  }
  return info.spend(mentions.size()) && !may_carry_over(region, variable, mentions);
}

std::optional<Variable::Transport> transport_of(const FunctionInfo &info,
                                                const RegionStatements &statements, tree variable,
                                                bool is_written) {
  if (TREE_CODE(variable) == RESULT_DECL || !info.spend(info.mentions_of(variable).size()))
    return std::nullopt;
  // A copy has another address, which is harmless if no one else knows the original's.
  bool is_known_elsewhere = is_global_var(variable);
  bool has_value = TREE_CODE(variable) == PARM_DECL;
  for (const Mention &mention : info.mentions_of(variable))
    if (!statements.holds(mention.statement)) {
      is_known_elsewhere |= mention.use == Use::address;
      has_value |= mention.use == Use::write;
    }
  HOST_WIDE_INT bytes = int_size_in_bytes(TREE_TYPE(variable));
  if (!is_known_elsewhere && bytes >= 0 && (!has_value || bytes == 0))
    return bytes <= largest_scratch_bytes ? std::optional(Variable::Transport::none) : std::nullopt;
  if (!is_known_elsewhere && bytes > 0 && bytes <= largest_copy_bytes)
    return Variable::Transport::eager;
  if (is_written || would_lose_tail_calls(variable))
    return std::nullopt;
  return Variable::Transport::address;
}

} // namespace sidecheck::behind
