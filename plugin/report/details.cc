// SPDX-License-Identifier: GPL-3.0-or-later
#include "report/details.h"

#include "model/cfg/blocks.h"
#include "model/cfg/operands.h"
#include "model/checks/failure-path.h"
#include "model/checks/locations.h"
#include "model/effects/library.h"
#include "model/slices/costs.h"
#include "model/slices/cycles.h"

namespace sidecheck {
namespace {

// A walk back from a check gives up after this many blocks.
constexpr size_t farthest_walk = 200;

// How often BLOCK runs each time that CHECK does.
double runs_per_check(basic_block block, const Check &check) {
  double ratio = block->count.to_sreal_scale(check.block()->count).to_double();
  return loop_depth(block->loop_father) > loop_depth(check.block()->loop_father)
             ? ratio
             : std::min(ratio, 1.0);
}

// The cycles of the blocks that choose PHI's value, such as an inlined predicate's loop. They count
// for nothing if they have an effect, since they are then the program's own work.
double cycles_of_choice(gphi *phi, const Check &check) {
  basic_block start = get_immediate_dominator(CDI_DOMINATORS, gimple_bb(phi));
  // A loop's header chooses among its exits.
  if (!flow_bb_inside_loop_p(start->loop_father, gimple_bb(phi)))
    start = get_immediate_dominator(CDI_DOMINATORS, start->loop_father->header);
  std::vector<basic_block> blocks = {gimple_bb(phi)};
  std::unordered_set<basic_block> seen = {gimple_bb(phi), start};
  double total = 0;
  bool has_effect = false;
  for (size_t next = 0; next < blocks.size() && !has_effect; next++)
    for (edge incoming : blocks[next]->preds)
      if (seen.insert(incoming->src).second) {
        blocks.push_back(incoming->src);
        total += cycles(incoming->src) * runs_per_check(incoming->src, check);
        has_effect |= blocks.size() > farthest_walk;
        for_each_statement(incoming->src, [&](gimple *statement) {
          has_effect |= gimple_vdef(statement) && !gimple_clobber_p(statement);
        });
      }
  return has_effect ? 0 : total;
}

// Finds the tests of a pointer that GCC's `sanopt` pass will drop, as an earlier one implies them.
// About half of UBSan's are such, and would make a function that uses many fields seem costly.
class Repetitions {
public:
  // Ask about a function's checks in order.
  bool is_repeated(const Check &check) {
    bool is_offset = gimple_call_internal_p(check.statement, IFN_UBSAN_PTR);
    if (!is_offset && !gimple_call_internal_p(check.statement, IFN_UBSAN_NULL))
      return false;
    tree argument = gimple_call_arg(check.statement, is_offset ? 1 : 2);
    if (TREE_CODE(argument) != INTEGER_CST)
      return false;
    HOST_WIDE_INT reach = int_cst_value(argument); // An offset, or an alignment.
    auto implies = [&](const Test &earlier) {
      // A sanitizer that recovers reports a misaligned pointer at each place where it is used.
      bool is_reported = !is_offset && earlier.reach > 0 && check.outcome == Outcome::returns &&
                         earlier.check->location() != check.location();
      return (reach < 0 ? earlier.reach <= reach : earlier.reach >= reach) && !is_reported &&
             dominated_by_p(CDI_DOMINATORS, check.block(), earlier.check->block());
    };
    std::vector<Test> &tests = tests_[{is_offset, gimple_call_arg(check.statement, 0)}];
    if ((is_offset && reach == 0) || std::any_of(tests.begin(), tests.end(), implies))
      return true;
    if (tests.size() < farthest_walk)
      tests.push_back({&check, reach});
    return false;
  }

private:
  struct Test {
    const Check *check;
    HOST_WIDE_INT reach;
  };
  std::map<std::pair<bool, tree>, std::vector<Test>> tests_;
};

// What CHECK costs once its operands are known.
double cycles_of_test(const Check &check) {
  if (check.kind == Kind::address)
    return costs::simple + costs::load + costs::branch;
  bool is_of_pointer = gimple_call_internal_p(check.statement, IFN_UBSAN_NULL);
  return costs::branch *
         (is_of_pointer ? static_cast<double>(passing_comparisons(check).size()) : 1);
}

// Charges each statement that only checks need to the first check that needs it.
class Pricer {
public:
  explicit Pricer(const std::vector<Check> &checks) : checking_(cfun, checks) {}

  double cycles_of(const Check &check) {
    if (repetitions_.is_repeated(check))
      return 0;
    double total = cycles_of_test(check);
    std::vector<gimple *> pending = {check.statement};
    while (!pending.empty()) {
      gimple *user = pending.back();
      pending.pop_back();
      for (tree name : operands_of(user)) {
        gimple *statement = SSA_NAME_DEF_STMT(name);
        if (SSA_NAME_IS_DEFAULT_DEF(name) || !checking_.contains(statement) ||
            !charged_.insert(statement).second)
          continue;
        if (auto *phi = dyn_cast<gphi *>(statement)) {
          total += is_loop_header(gimple_bb(phi)) ? 0 : cycles_of_choice(phi, check);
          continue;
        }
        total += cycles(statement) * runs_per_check(gimple_bb(statement), check);
        pending.push_back(statement);
      }
    }
    return total;
  }

private:
  CheckingCode checking_;
  Repetitions repetitions_;
  std::unordered_set<gimple *> charged_;
};

bool holds_text(tree variable) {
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(variable));
  if (TREE_CODE(type) == ARRAY_TYPE)
    return TYPE_MAIN_VARIANT(TREE_TYPE(type)) == char_type_node;
  tree name = TYPE_IDENTIFIER(type);
  return name && (id_equal(name, "basic_string") || id_equal(name, "basic_ostringstream") ||
                  id_equal(name, "basic_stringstream"));
}

// The strings and character buffers in the frame that STATEMENT reads, writes or hands on.
std::vector<tree> texts_of(gimple *statement) {
  std::vector<tree> texts = frame_variables_of(statement);
  texts.erase(std::remove_if(texts.begin(), texts.end(), std::not_fn(holds_text)), texts.end());
  return texts;
}

// Finds text that is put together for a check's handler whether or not the check fails, as in
// `require(i < n, "no row " + std::to_string(i))`.
class Messages {
public:
  explicit Messages(const std::vector<Check> &checks) {
    std::unordered_set<edge> failures;
    for (const Check &check : checks)
      failures.insert(check.failure);
    for (basic_block block : passing_blocks(cfun, failures))
      for_each_statement(block, [&](gimple *statement) {
        if (auto *call = dyn_cast<gcall *>(statement); call && !gimple_call_internal_p(call))
          for (tree text : texts_of(call))
            calls_[text].push_back(call);
      });
  }

  void add_to(Details &details, const Check &check) {
    if (!check.is_branch() || calls_.empty() || !single_pred_p(check.failure->dest))
      return;
    for (basic_block block : get_all_dominated_blocks(CDI_DOMINATORS, check.failure->dest))
      for_each_statement(block, [&](gimple *statement) {
        for (tree text : texts_of(statement))
          for (gcall *call : take_builders(text, check)) {
            details.message_cycles += std::max(cycles(call), costs::unknown_call) *
                                      runs_per_check(gimple_bb(call), check);
            expanded_location site =
                expand_location(user_frame(cfun, gimple_location(call)).location);
            details.message_site =
                (site.file ? lbasename(site.file) : "") + (":" + std::to_string(site.line));
          }
      });
  }

private:
  // None if a call after the check takes TEXT too: it is then more than a message.
  std::vector<gcall *> take_builders(tree text, const Check &check) {
    std::vector<gcall *> builders;
    for (gcall *call : std::exchange(calls_[text], {})) {
      basic_block block = gimple_bb(call);
      if (is_destructor(call))
        continue;
      if (block != check.block() && dominated_by_p(CDI_DOMINATORS, block, check.block()))
        return {};
      if (builds(text, call))
        builders.push_back(call);
    }
    return builders;
  }

  static bool is_destructor(gcall *call) {
    tree callee = gimple_call_fndecl(call);
    return callee && (DECL_CXX_DESTRUCTOR_P(callee) || callee_name(call) == "_M_dispose");
  }

  // A buffer that some other call fills holds the program's input, which a message merely quotes.
  static bool builds(tree text, gcall *call) {
    std::string_view name = callee_name(call);
    if (TREE_CODE(TREE_TYPE(text)) == ARRAY_TYPE)
      return name.find("printf") != std::string::npos || name.find("strcat") != std::string::npos;
    return gimple_vdef(call) && name != "getline" && name != "operator>>";
  }

  std::unordered_map<tree, std::vector<gcall *>> calls_;
};

// Empty if GCC or the plugin has made up the function that the failure path calls.
std::string handler_name(const Check &check) {
  bool calls = check.is_branch() && is_gimple_call(check.handler);
  tree callee = calls ? gimple_call_fndecl(check.handler) : NULL_TREE;
  std::string name = callee && DECL_NAME(callee) ? IDENTIFIER_POINTER(DECL_NAME(callee)) : "";
  return name.empty() || DECL_ARTIFICIAL(callee) || name.find('.') != std::string::npos ? "" : name;
}

// The user's call that has brought the whole of LOOP in from a library, if one has.
location_t library_call_around(Loop *loop) {
  location_t call = UNKNOWN_LOCATION;
  for (edge exit : get_loop_exit_edges(loop)) {
    gcond *test = final_branch(exit->src);
    if (!test || LOCATION_LOCUS(gimple_location(test)) <= BUILTINS_LOCATION)
      continue;
    location_t site = user_frame(cfun, gimple_location(test)).location;
    if (site == innermost_frame(cfun, gimple_location(test)).location ||
        (call != UNKNOWN_LOCATION && call != site))
      return UNKNOWN_LOCATION;
    call = site;
  }
  return call;
}

} // namespace

void add_details(const Options &options, Ledger &ledger) {
  if (options.report_directory.empty())
    return;
  std::vector<Check> checks = find_checks(cfun, options);
  Pricer pricer(checks);
  Messages messages(checks);
  std::unordered_map<Loop *, location_t> library_calls;
  for (Loop *loop : loops_list(cfun, 0))
    library_calls[loop] = library_call_around(loop);
  for (const Check &check : checks) {
    if (!ledger.holds(check))
      continue;
    Details &details = ledger.verdict(check).details;
    details.cycles = pricer.cycles_of(check);
    details.handler = handler_name(check);
    details.handler_returns = check.outcome == Outcome::returns;
    messages.add_to(details, check);
    location_t call = library_calls[check.block()->loop_father];
    details.in_library_loop =
        call != UNKNOWN_LOCATION && call == user_frame(cfun, check.location()).location;
  }
}

} // namespace sidecheck
