// SPDX-License-Identifier: GPL-3.0-or-later
#include "emit/arithmetic.h"

#include "emit/blocks.h"
#include "emit/code.h"
#include "emit/retention.h"
#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "model/checks/kinds.h"
#include "model/values/arithmetic.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

unsigned traps_kept_in = 0; // A DECL_UID.

// GCC may count a loop in some other way, and then the plain build does not trap here either.
bool steps_counter(const Arithmetic &operation) {
  basic_block block = defining_block(operation.first);
  return block && is_loop_header(block) && is_a<gphi *>(SSA_NAME_DEF_STMT(operation.first)) &&
         operation.code != MULT_EXPR && operation.second && CONSTANT_CLASS_P(operation.second);
}

void branch_to_abort(gimple *statement, const Arithmetic &operation) {
  bool is_absolute = operation.code == ABS_EXPR;
  basic_block afterwards;
  Code code = Code::before(statement, afterwards);
  Code failure(code.new_label());
  Arithmetic negation{MINUS_EXPR, build_zero_cst(operation.type), operation.first, operation.type};
  tree result = jump_on_overflow(code, is_absolute ? negation : operation, failure.block());
  code.jump(afterwards);
  gcall *abort = gimple_build_call(builtin_decl_explicit(BUILT_IN_ABORT), 0);
  gimple_set_location(abort, gimple_location(statement));
  gimple_call_set_ctrl_altering(abort, true);
  failure.add(abort);

  gimple_stmt_iterator it = gsi_for_stmt(statement);
  if (is_absolute)
    gimple_assign_set_rhs_with_ops(&it, MAX_EXPR, operation.first, result);
  else
    gimple_assign_set_rhs_from_tree(&it, result);
  update_stmt(gsi_stmt(it));
}

// Whether the value NAME reaches memory, a call or a branch nearly as often as it is computed.
// Otherwise GCC may delete or sink its computation in the plain build too.
bool is_always_needed(tree name) {
  constexpr size_t max_names = 64;
  profile_count often = defining_block(name)->count.apply_scale(4, 5);
  std::vector<tree> names = {name};
  for (size_t next = 0; next < names.size() && next < max_names; next++) {
    use_operand_p use;
    imm_use_iterator it;
    FOR_EACH_IMM_USE_FAST (use, it, names[next]) {
      gimple *user = USE_STMT(use);
      auto *phi = dyn_cast<gphi *>(user);
      profile_count count = phi ? gimple_phi_arg_edge(phi, PHI_ARG_INDEX_FROM_USE(use))->count()
                                : gimple_bb(user)->count;
      tree result = gimple_get_lhs(user);
      if (is_gimple_debug(user) || count < often)
        continue;
      if (phi && is_loop_header(gimple_bb(phi))) // What is carried round a loop cannot sink.
        often = profile_count::zero();
      if (!phi && (!result || gimple_has_side_effects(user)))
        return true;
      result = phi ? gimple_phi_result(phi) : result;
      if (TREE_CODE(result) != SSA_NAME && !auto_var_p(get_base_address(result)))
        return true;
      if (TREE_CODE(result) == SSA_NAME && !has(names, result))
        names.push_back(result);
    }
  }
  return false;
}

// Hashes how VALUE is computed, so that two loads of one place count as equal.
void add_shape_of(tree value, inchash::hash &shape, unsigned depth = 0) {
  constexpr unsigned max_depth = 5;
  gimple *definition = defining_block(value) ? SSA_NAME_DEF_STMT(value) : nullptr;
  if (!definition || !is_gimple_assign(definition) || depth == max_depth) {
    inchash::add_expr(value, shape);
    return;
  }
  shape.add_int(gimple_assign_rhs_code(definition));
  tree source = gimple_assign_rhs1(definition);
  if (TREE_CODE(source) == MEM_REF) // Its pointer may be loaded anew too.
    for (int i : {0, 1})
      add_shape_of(TREE_OPERAND(source, i), shape, depth + 1);
  else
    for (unsigned i = 1; i < gimple_num_ops(definition); i++)
      add_shape_of(gimple_op(definition, i), shape, depth + 1);
}

const pass_data trap_pass_data = {
    GIMPLE_PASS, "sidecheck_traps", OPTGROUP_NONE, TV_PLUGIN_RUN, PROP_cfg | PROP_ssa, 0, 0, 0, 0};

// Runs once dead arithmetic is gone, which traps in no build.
class TrapPass : public gimple_opt_pass {
public:
  explicit TrapPass(gcc::context *context) : gimple_opt_pass(trap_pass_data, context) {}

  bool gate(function *fun) override {
    return flag_trapv && DECL_UID(fun->decl) == traps_kept_in &&
           builtin_decl_explicit_p(BUILT_IN_ABORT);
  }

  unsigned execute(function *fun) override {
    std::vector<gimple *> trapping;
    for (basic_block block : reverse_postorder_of(fun))
      for_each_statement(block, [&](gimple *statement) {
        auto operation = loop_outer(block->loop_father) && traps_on_overflow(statement)
                             ? checked_arithmetic(statement)
                             : std::nullopt;
        if (operation && !steps_counter(*operation) && !stmt_could_throw_p(fun, statement))
          trapping.push_back(statement);
      });
    if (trapping.empty())
      return 0;
    free_dominance_info(CDI_DOMINATORS);
    for (gimple *statement : trapping)
      branch_to_abort(statement, *checked_arithmetic(statement));
    loops_state_set(fun, LOOPS_NEED_FIXUP);
    mark_virtual_operands_for_renaming(fun);
    return TODO_cleanup_cfg | TODO_update_ssa_only_virtuals;
  }
};

} // namespace

tree jump_on_overflow(Code &code, const Arithmetic &operation, basic_block failure) {
  internal_fn tested = operation.code == PLUS_EXPR   ? IFN_ADD_OVERFLOW
                       : operation.code == MULT_EXPR ? IFN_MUL_OVERFLOW
                                                     : IFN_SUB_OVERFLOW;
  gcall *call = gimple_build_call_internal(tested, 2, operation.first, operation.second);
  tree pair = make_ssa_name(build_complex_type(operation.type));
  gimple_call_set_lhs(call, pair);
  gimple_call_set_nothrow(call, true);
  code.add(call);
  tree result = code.value(build1(REALPART_EXPR, operation.type, pair));
  code.jump_if(NE_EXPR, build1(IMAGPART_EXPR, operation.type, pair), integer_zero_node, failure, 0);
  return result;
}

void keep_reports_apart(function *fun) {
  if (!sanitizer_recovers(SANITIZE_SI_OVERFLOW))
    return;
  std::unordered_map<hashval_t, gimple *> first_alike;
  std::vector<std::pair<gimple *, unsigned>> twins; // With an operand in which each differs.
  for (basic_block block : reverse_postorder_of(fun))
    for_each_statement(block, [&](gimple *statement) {
      if (!is_gimple_call(statement) || !rule_for(statement) || !checked_arithmetic(statement))
        return;
      inchash::hash shape(gimple_call_internal_fn(statement));
      for (unsigned i : {0, 1})
        add_shape_of(gimple_call_arg(statement, i), shape);
      gimple *first = first_alike.try_emplace(shape.end(), statement).first->second;
      if (LOCATION_LOCUS(gimple_location(first)) == LOCATION_LOCUS(gimple_location(statement)))
        return;
      for (unsigned i : {0, 1})
        if (tree operand = gimple_call_arg(statement, i);
            TREE_CODE(operand) == SSA_NAME && operand != gimple_call_arg(first, i))
          twins.emplace_back(statement, i);
    });
  for (auto [statement, i] : twins) {
    gimple_call_set_arg(statement, i, conceal(gimple_call_arg(statement, i), statement));
    update_stmt(statement);
  }
}

void keep_order_of_operands(function *fun) {
  std::map<unsigned, std::vector<unsigned>> must_precede;
  for (basic_block block : reverse_postorder_of(fun))
    for_each_statement(block, [&](gimple *statement) {
      auto operation = is_gimple_call(statement) ? checked_arithmetic(statement) : std::nullopt;
      if (operation && operation->code != MINUS_EXPR && TREE_CODE(operation->first) == SSA_NAME &&
          TREE_CODE(operation->second) == SSA_NAME) {
        must_precede[SSA_NAME_VERSION(operation->first)];
        must_precede[SSA_NAME_VERSION(operation->second)].push_back(
            SSA_NAME_VERSION(operation->first));
      }
    });
  // The names trade numbers among themselves, in a topological order.
  std::vector<tree> ordered;
  std::set<unsigned> seen;
  std::function<void(unsigned)> visit = [&](unsigned version) {
    if (!seen.insert(version).second)
      return;
    std::for_each(must_precede.at(version).begin(), must_precede.at(version).end(), visit);
    ordered.push_back(ssa_name(version));
  };
  for (const auto &[version, earlier] : must_precede)
    visit(version);
  auto name = ordered.begin();
  for (const auto &[version, earlier] : must_precede) {
    SSA_NAME_VERSION(*name) = version;
    (*SSANAMES(fun))[version] = *name++;
  }
}

void keep_reports_in_place(function *fun) {
  std::vector<gimple *> needed;
  for (basic_block block : reverse_postorder_of(fun))
    for_each_statement(block, [&](gimple *statement) {
      if (tree result = is_gimple_call(statement) ? gimple_call_lhs(statement) : NULL_TREE;
          result && checked_arithmetic(statement) && is_always_needed(result))
        needed.push_back(statement);
    });
  for (gimple *statement : needed)
    retain(gimple_call_lhs(statement), statement);
}

void keep_traps_of(function *fun) {
  traps_kept_in = DECL_UID(fun->decl);
}

void register_trap_pass(const char *plugin_name) {
  register_pass_info info = {new TrapPass(g), "tsan", 1, PASS_POS_INSERT_BEFORE};
  register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &info);
}

} // namespace sidecheck
