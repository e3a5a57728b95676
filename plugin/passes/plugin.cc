// SPDX-License-Identifier: GPL-3.0-or-later
// The entry point that GCC calls, and the place of every pass among GCC's own.
#include "emit/alignment.h"
#include "emit/overflow-branches.h"
#include "emit/repeated-reports.h"
#include "emit/thread-state.h"
#include "emit/warnings.h"
#include "options/options.h"
#include "passes/behind.h"
#include "passes/main.h"
#include "passes/pass.h"
#include "passes/prepare.h"
#include "passes/scopes.h"
#include "passes/summaries.h"
#include "report/report.h"
#include "support/function-settings.h"

#include "plugin-version.h"

namespace sidecheck {
namespace {

void insert_passes() {
  // Each function's early optimisation, which comes before that of its callers.
  insert_before("esra", {gimple_pass("sidecheck_locals", delete_local_checks_early)});
  insert_before("fnsplit", {gimple_pass("sidecheck_hints", replace_hints_early),
                            gimple_pass("sidecheck_locals", delete_local_checks_early),
                            gimple_pass("sidecheck_accessors", prepare_accessor)});
  insert_before("feedback_fnsplit",
                {gimple_pass("sidecheck_accessors", prepare_profiled_accessor)});

  // Between functions. The copies follow profiling, so that a profile matches the program's own.
  insert_before("increase_alignment", {simple_ipa_pass("sidecheck_copies", make_private_copies)});
  insert_after("fnsummary", {summary_pass("sidecheck_discount", revise_inlining_summaries),
                             summary_pass("sidecheck_summary", summarise_functions)});
  insert_after("cp", {call_graph_pass("sidecheck_clones", bind_clones_to_threads)});
  insert_after("inline", {call_graph_pass("sidecheck_recursion", mark_non_recursive_functions)});

  // After inlining, up to the main pass.
  if (gcc_has_contracts)
    insert_before("cunrolli", {gimple_pass("sidecheck_contracts", end_contract_failures)});
  insert_before("cunrolli", {gimple_pass("sidecheck_hints", replace_hints)});
  insert_before("alias", {gimple_pass("sidecheck_locals", delete_local_checks)});
  insert_before("threadfull", {gimple_pass("sidecheck_unroll", unroll_short_loops, OPTGROUP_LOOP),
                               gimple_pass("sidecheck_scalarize", scalarize_verdicts),
                               gimple_pass("sidecheck", place_checks, OPTGROUP_LOOP)});
  insert_after("threadfull", {gimple_pass("sidecheck_locals", delete_local_checks)});
  insert_after("asan", {gimple_pass("sidecheck_scopes", unmark_confined_variables),
                        gimple_pass("sidecheck_shadow", place_checks_under_asan, OPTGROUP_LOOP)});

  // What must wait for GCC's later passes.
  insert_before("tsan", {gimple_pass("sidecheck_traps", expand_kept_traps)});
  insert_after("loopdone", {gimple_pass("*sidecheck_silence", silence_rewritten_stores),
                            gimple_pass("sidecheck_wrap", wrap_invented_traps)});
  insert_before("sanopt", {gimple_pass("*sidecheck_frame", restore_start_of_frame)});
  insert_after("sanopt", {gimple_pass("sidecheck_share", share_reports_of_copies),
                          gimple_pass("sidecheck_settle", settle_late_failure_paths)});
  insert_after("optimized", {gimple_pass("sidecheck_thread", find_thread_state_afresh)});
  insert_before("shorten", {rtl_pass("sidecheck_align", align_small_loops)});
}

void register_callbacks(const char *plugin_name) {
  auto on = [&](plugin_event event, plugin_callback_func callback) {
    register_callback(plugin_name, event, callback, nullptr);
  };
  if (gcc_has_contracts) {
    on(PLUGIN_PRE_GENERICIZE, [](void *decl, void *) { note_contracts(static_cast<tree>(decl)); });
    on(PLUGIN_FINISH_PARSE_FUNCTION,
       [](void *decl, void *) { locate_contracts(static_cast<tree>(decl)); });
  }
  on(PLUGIN_ALL_PASSES_START, [](void *, void *) { silence_if_outlined(); });
  on(PLUGIN_OVERRIDE_GATE,
     [](void *gate, void *) { *static_cast<bool *>(gate) &= !would_remove_frame(current_pass); });
  on(PLUGIN_ALL_PASSES_END, [](void *, void *) { undo_function_settings(); });
}

} // namespace
} // namespace sidecheck

int plugin_is_GPL_compatible;

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *version) {
  // GCC's default check also compares configure arguments, which differ between a distribution's
  // compiler and its own plugin headers.
  if (strcmp(version->basever, gcc_version.basever) != 0 ||
      strcmp(version->datestamp, gcc_version.datestamp) != 0) {
    error("this Sidecheck plugin was built for GCC %s, not %s", gcc_version.basever,
          version->basever);
    return 1;
  }
  sidecheck::initialize_options(*plugin);
  sidecheck::initialize_report(plugin->base_name);
  sidecheck::insert_passes();
  sidecheck::register_callbacks(plugin->base_name);
  return 0;
}
