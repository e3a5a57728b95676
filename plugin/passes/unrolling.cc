// SPDX-License-Identifier: GPL-3.0-or-later
// Unrolls the short fixed loops that only their checks keep rolled.
//
//   size_t index[] = {i, j};
//   for (d = 0; d < 2; d++)            =>    assert(i < extent[0]);
//     assert(index[d] < extent[d]);          assert(j < extent[1]);
//
// On the left the subscripts are loads, of which the analysis of the loops around knows nothing.
// This pass only chooses the loops. GCC's own passes then unroll them, forward the stores and
// delete the array. It runs after FRE, which is what finds the length of a std::initializer_list.
#include "passes/prepare.h"

#include "emit/repeated-reports.h"
#include "model/cfg/blocks.h"
#include "model/checks/failure-path.h"
#include "model/memory/shadow.h"
#include "options/options.h"
#include "passes/pass.h"

namespace sidecheck {
namespace {

// Of a loop after unrolling, checks included, in the inliner's units.
constexpr int largest_unrolled_size = 400;
// What unrolling may add to one function.
constexpr int growth_budget = 4000;

// The variable into which POINTER points, if it steps through one.
tree variable_behind(tree pointer, class loop *loop) {
  affine_iv iv;
  if (!simple_iv(loop, loop, pointer, &iv, true) || integer_zerop(iv.step))
    return NULL_TREE;
  tree base = tree_strip_nop_conversions(iv.base);
  if (TREE_CODE(base) == POINTER_PLUS_EXPR)
    base = TREE_OPERAND(base, 0);
  return TREE_CODE(base) == ADDR_EXPR ? get_base_address(TREE_OPERAND(base, 0)) : NULL_TREE;
}

// Whether unrolling LOOP tells more of REFERENCE's subscripts, as it does not of `a[order[i]]`.
bool has_stepping_subscript(tree reference, class loop *loop) {
  for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0))
    if (affine_iv iv; TREE_CODE(reference) == ARRAY_REF &&
                      simple_iv(loop, loop, TREE_OPERAND(reference, 1), &iv, true) &&
                      !integer_zerop(iv.step))
      return true;
  return false;
}

bool reads_local_array(gimple *statement, class loop *loop) {
  if (!gimple_assign_load_p(statement))
    return false;
  tree reference = gimple_assign_rhs1(statement), base = get_base_address(reference);
  if (TREE_CODE(base) == MEM_REF)
    base = variable_behind(TREE_OPERAND(base, 0), loop);
  else if (!has_stepping_subscript(reference, loop))
    return false;
  return base && DECL_P(base) && auto_var_in_fn_p(base, current_function_decl);
}

class Chooser {
public:
  Chooser(function *fun, const std::vector<Check> &checks, bool may_tune)
      : checking_(fun, checks), reports_(fun), may_tune_(may_tune) {
    for (const Check &check : checks) {
      checked_.insert(check.block());
      failures_.insert(check.failure);
    }
  }

  // Marks the loops to unroll. False if there are none.
  bool choose() {
    for (class loop *loop : loops_list(cfun, LI_FROM_INNERMOST))
      consider(loop);
    return !unrolled_.empty();
  }

private:
  struct Body {
    CheckingCode::Size size;
    bool has_check = false;
    bool reads_local_array = false;
  };

  std::optional<int> fixed_trip_count(class loop *loop) const {
    edge exit = nullptr;
    tree count = find_loop_niter(loop, &exit);
    if (!count || !tree_fits_uhwi_p(count) || failures_.count(exit) != 0 ||
        tree_to_uhwi(count) > static_cast<unsigned>(param_max_completely_peel_times))
      return std::nullopt;
    return static_cast<int>(tree_to_uhwi(count));
  }

  // One iteration of LOOP with its inner loops unrolled, if they will be and it calls nothing.
  std::optional<Body> body_of(class loop *loop) const {
    Body body;
    for (class loop *inner = loop->inner; inner; inner = inner->next) {
      if (unrolled_.count(inner) == 0)
        return std::nullopt;
      body.size += unrolled_.at(inner);
      body.has_check = true;
    }
    for (basic_block block : blocks_in(loop)) {
      if (block->loop_father != loop)
        continue;
      body.size += checking_.size_of(block);
      body.has_check |= checked_.count(block) != 0;
      for (gimple *statement : statements_in(block)) {
        if (auto *call = dyn_cast<gcall *>(statement);
            call && !gimple_inexpensive_call_p(call) && !checking_.contains(call))
          return std::nullopt;
        body.reads_local_array |= reads_local_array(statement, loop);
      }
    }
    return body;
  }

  void consider(class loop *loop) {
    // Only a loop around this one can gain, and a pragma is the user's own choice.
    if (loop_depth(loop) < 2 || loop->unroll != 0 || loop->force_vectorize ||
        !optimize_loop_for_speed_p(loop))
      return;
    std::optional<Body> body = body_of(loop);
    std::optional<int> trips = body && body->has_check ? fixed_trip_count(loop) : std::nullopt;
    if (!trips || *trips == 0)
      return;
    CheckingCode::Size size{body->size.checked * *trips, body->size.unchecked * *trips};
    // At -O3 GCC unrolls such a loop early, so that the one around it can be vectorised.
    bool unrolled_without_checks =
        optimize >= 3 && size.unchecked <= param_max_completely_peeled_insns;
    if (!((may_tune_ && body->reads_local_array) || unrolled_without_checks) ||
        size.checked > std::min(largest_unrolled_size, budget_))
      return;
    budget_ -= size.checked;
    unrolled_[loop] = size;
    loop->unroll = *trips + 1;
    reports_.note_unrolling(loop);
    if (dump_file)
      fprintf(dump_file, "unrolling loop %d: %d iterations\n", loop->num, *trips);
  }

  CheckingCode checking_;
  RepeatedReports reports_;
  bool may_tune_; // Whether to unroll more than GCC would without the checks.
  std::unordered_set<basic_block> checked_;
  std::unordered_set<edge> failures_;
  std::unordered_map<class loop *, CheckingCode::Size> unrolled_;
  int budget_ = growth_budget;
};

} // namespace

unsigned unroll_short_loops(function *fun) {
  if (number_of_loops(fun) <= 2)
    return 0;
  Options options = options_for(fun->decl);
  if (options.mode == Mode::off || gets_shadow_tests() || find_checks(fun, options).empty())
    return 0;
  loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
  scev_initialize();
  bool marked = Chooser(fun, find_checks(fun, options), options.enabled(Step::tune)).choose();
  scev_finalize();
  loop_optimizer_finalize();
  static const std::vector<opt_pass *> followers = {make_pass_complete_unrolli(g),
                                                    make_iterating_fre(), make_pass_dse(g),
                                                    make_dce_of_addresses()};
  if (marked)
    follow_with(followers);
  return 0;
}

} // namespace sidecheck
