// SPDX-License-Identifier: GPL-3.0-or-later
#include <cmath>

#include "emit/guard.h"

#include "emit/blocks.h"
#include "model/cfg/blocks.h"
#include "model/values/arithmetic.h"

namespace sidecheck {
namespace {

tree unsigned_word() {
  return build_nonstandard_integer_type(64, 1);
}

tree signed_word() {
  return build_nonstandard_integer_type(64, 0);
}

tree word_constant(const mpz_class &number) {
  mpz_class low;
  mpz_fdiv_r_2exp(low.get_mpz_t(), number.get_mpz_t(), 64);
  return wide_int_to_tree(unsigned_word(), wi::from_mpz(unsigned_word(), low.get_mpz_t(), true));
}

} // namespace

void GuardEmitter::require(const Guard &guard, basic_block otherwise,
                           profile_probability probability) {
  double whole = static_cast<double>(probability.to_reg_br_prob_base()) / REG_BR_PROB_BASE;
  double each = std::pow(whole, 1.0 / std::max(1U, guard.likely_length()));
  each_passes_ =
      profile_probability::from_reg_br_prob_base(static_cast<int>(each * REG_BR_PROB_BASE));
  require(guard, otherwise);
}

void GuardEmitter::require(const Guard &guard, basic_block otherwise) {
  if (guard.kind == Guard::Kind::all) {
    for (const Guard &part : guard.parts)
      require(part, otherwise);
    return;
  }
  if (guard.kind == Guard::Kind::any) {
    basic_block passed = new_block_after(block_, block_->count.apply_probability(each_passes_));
    const auto outer = computed_;
    const profile_probability likely = each_passes_;
    for (const Guard &part : guard.parts) {
      bool is_last = &part == &guard.parts.back();
      basic_block next = is_last ? otherwise : new_block_after(block_, profile_count::zero());
      // An escape seldom holds; of two ways to pass, either may.
      if (!is_last)
        each_passes_ = part.kind == Guard::Kind::comparison ? profile_probability::unlikely()
                       : part.size() == 1                   ? profile_probability::even()
                                                            : profile_probability::likely();
      require(part, next);
      fall_into(block_, passed);
      block_ = next;
      computed_ = outer;
      each_passes_ = likely;
    }
    block_ = passed;
    return;
  }

  if (guard.data)
    return require(*guard.data, otherwise);
  if (guard.shadow)
    return require(*guard.shadow, otherwise);
  gcond *test = test_of(guard);
  append(block_, test);
  if (guard.kind == Guard::Kind::inequality ||
      (guard.kind == Guard::Kind::comparison && is_widened_arithmetic(guard.comparison.left)))
    inequalities_.push_back(test);
  bool passes_if_true = guard.kind != Guard::Kind::comparison || guard.comparison.quiet().outcome;
  basic_block next = new_block_after(block_, block_->count.apply_probability(each_passes_));
  make_edge(block_, next, passes_if_true ? EDGE_TRUE_VALUE : EDGE_FALSE_VALUE)->probability =
      each_passes_;
  edge failure = make_edge(block_, otherwise, passes_if_true ? EDGE_FALSE_VALUE : EDGE_TRUE_VALUE);
  failure->probability = each_passes_.invert();
  otherwise->count += failure->count();
  block_ = next;
}

gcond *GuardEmitter::test_of(const Guard &test) {
  tree_code code;
  tree left, right;
  if (test.kind == Guard::Kind::comparison) {
    code = test.comparison.quiet().code;
    left = first_value(test.comparison.left);
    right = first_value(test.comparison.right);
  } else if (test.kind == Guard::Kind::multiple) {
    code = EQ_EXPR;
    left = build(BIT_AND_EXPR, unsigned_word(), word_of(test.form),
                 word_constant(power_of_two(test.low_bits) - 1));
    right = word_constant(0);
  } else {
    Sides sides = sides_of(test.form);
    tree type = test.is_unsigned ? unsigned_word() : signed_word();
    code = sides.strict ? GT_EXPR : GE_EXPR;
    left = convert(type, word_of(sides.left));
    right = convert(type, word_of(sides.right));
  }
  gcond *branch = gimple_build_cond(code, left, right, NULL_TREE, NULL_TREE);
  suppress_warning(branch);
  return branch;
}

tree GuardEmitter::first_value(tree value) {
  if (is_gimple_min_invariant(value))
    return unshare_expr(value);
  if (TREE_CODE(value) == SSA_NAME && context_.blocks.count(defining_block(value)) == 0)
    return value;
  if (auto known = computed_.find(value); known != computed_.end())
    return unshare_expr(known->second);
  tree result;
  if (TREE_CODE(value) == SSA_NAME) {
    result = repeat(value);
  } else if (TREE_CODE(value) == ADDR_EXPR) { // Of a thread's own variable.
    result = make_ssa_name(TREE_TYPE(value));
    add(gimple_build_assign(result, unshare_expr(value)));
  } else if (TREE_CODE(value) == ARRAY_REF) {
    tree element = build4(ARRAY_REF, TREE_TYPE(value), TREE_OPERAND(value, 0),
                          first_value(TREE_OPERAND(value, 1)), NULL_TREE, NULL_TREE);
    result = make_ssa_name(TREE_TYPE(value));
    add(gimple_build_assign(result, element));
  } else if (TREE_CODE(value) == SAVE_EXPR) {
    result = first_value(TREE_OPERAND(value, 0));
  } else if (TREE_CODE(value) == ABSU_EXPR) {
    tree operand = first_value(TREE_OPERAND(value, 0));
    result = make_ssa_name(TREE_TYPE(value));
    add(gimple_build_assign(result, ABSU_EXPR, operand));
  } else if (CONVERT_EXPR_P(value)) {
    result = convert(TREE_TYPE(value), first_value(TREE_OPERAND(value, 0)));
  } else {
    tree first = first_value(TREE_OPERAND(value, 0));
    result =
        wrapping(TREE_CODE(value), TREE_TYPE(value), first, first_value(TREE_OPERAND(value, 1)));
  }
  return computed_[value] = result;
}

tree GuardEmitter::repeat(tree name) {
  gimple *original = SSA_NAME_DEF_STMT(name);
  if (auto *phi = dyn_cast<gphi *>(original))
    return select(phi);

  if (std::optional<Arithmetic> operation = wrapped_arithmetic(original)) {
    tree first = first_value(operation->first);
    return wrapping(operation->code, operation->type, first, first_value(operation->second));
  }
  gimple *copy = gimple_copy(original);
  tree result = make_ssa_name(TREE_TYPE(name));
  gimple_set_lhs(copy, result);
  if (gimple_vuse(copy))
    gimple_set_vuse(copy, gimple_vop(cfun));
  // Operands are replaced before the statement is scanned, and must stay valid where they are.
  auto replace = [](tree *node, int *, void *data) -> tree {
    if (TREE_CODE(*node) == SSA_NAME) {
      auto *self = static_cast<GuardEmitter *>(data);
      tree value = self->first_value(*node);
      if (TREE_CODE(value) != SSA_NAME) {
        tree named = make_ssa_name(TREE_TYPE(*node));
        self->add(gimple_build_assign(named, value));
        value = named;
      }
      *node = value;
    }
    return NULL_TREE;
  };
  for (unsigned i = 1; i < gimple_num_ops(copy); i++)
    walk_tree(gimple_op_ptr(copy, i), +replace, this, nullptr);
  add(copy);
  // The program may not have got here with these operands.
  make_overflow_defined(copy);
  return result;
}

tree GuardEmitter::select(gphi *phi) {
  basic_block block = gimple_bb(phi);
  if (gimple_phi_num_args(phi) == 1)
    return first_value(gimple_phi_arg_def(phi, 0));
  if (is_loop_header(block))
    return first_value(PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(block->loop_father)));
  Selection selection = *as_selection(phi);
  Comparison test = selection.condition.quiet();
  tree left = first_value(test.left);
  tree flag = build(test.code, boolean_type_node, left, first_value(test.right));
  tree if_true = first_value(test.outcome ? selection.if_holds : selection.otherwise);
  tree if_false = first_value(test.outcome ? selection.otherwise : selection.if_holds);
  gimple_seq statements = nullptr;
  tree result = gimple_build(&statements, COND_EXPR, TREE_TYPE(gimple_phi_result(phi)), flag,
                             if_true, if_false);
  add(statements);
  return result;
}

tree GuardEmitter::word_of(const Polynomial &form) {
  tree word = unsigned_word(), sum = build_zero_cst(word);
  for (const Polynomial::Term &term : form.terms()) {
    tree product = word_constant(abs(term.coefficient));
    for (AtomId id : term.monomial)
      product = build(MULT_EXPR, word, word_of(id), product);
    sum = build(term.coefficient > 0 ? PLUS_EXPR : MINUS_EXPR, word, sum, product);
  }
  return build(PLUS_EXPR, word, sum, word_constant(form.constant()));
}

tree GuardEmitter::word_of(AtomId id) {
  if (auto scanned = extremes_.find(id); scanned != extremes_.end())
    return convert(unsigned_word(), scanned->second);
  const GuardContext::Operand &atom = context_.operands.at(id);
  if (atom.expression) {
    tree value = first_value(atom.expression);
    if (POINTER_TYPE_P(TREE_TYPE(value)))
      value = convert(unsigned_type_for(TREE_TYPE(value)), value);
    return convert(unsigned_word(), value);
  }
  gcc_assert(!flag_checking || atom.divisor != 0); // Not a magnitude that no scan has found.
  tree word = signed_word();
  tree dividend = convert(word, word_of(atom.dividend));
  tree divisor = build(MAX_EXPR, word, convert(word, word_of(atom.divisor)), build_one_cst(word));
  tree quotient = integer_pow2p(divisor)
                      ? build(RSHIFT_EXPR, word, dividend, build_int_cst(word, tree_log2(divisor)))
                      : build(FLOOR_DIV_EXPR, word, dividend, divisor);
  return convert(unsigned_word(), quotient);
}

// Never overflows, traps or reports, whatever the flags.
tree GuardEmitter::wrapping(tree_code code, tree type, tree first, tree second) {
  tree bits = unsigned_type_for(type);
  first = convert(bits, first);
  return convert(type, build(code, bits, first, convert(bits, second)));
}

tree GuardEmitter::convert(tree type, tree value) {
  gimple_seq statements = nullptr;
  tree result = gimple_convert(&statements, type, value);
  add(statements);
  return TREE_OVERFLOW_P(result) ? drop_tree_overflow(result) : result;
}

tree GuardEmitter::build(tree_code code, tree type, tree first, tree second) {
  gimple_seq statements = nullptr;
  tree result = gimple_build(&statements, code, type, first, second);
  add(statements);
  return result;
}

// The user wrote none of this, and is not to be warned about it.
void GuardEmitter::add(gimple_seq statements) {
  for (auto it = gsi_start(statements); !gsi_end_p(it); gsi_next(&it)) {
    gimple_set_location(gsi_stmt(it), UNKNOWN_LOCATION);
    suppress_warning(gsi_stmt(it));
  }
  gimple_stmt_iterator end = gsi_last_bb(block_);
  gsi_insert_seq_after(&end, statements, GSI_NEW_STMT);
}

} // namespace sidecheck
