// SPDX-License-Identifier: GPL-3.0-or-later
// The entry point that GCC calls.
#include "emit/alignment.h"
#include "emit/arithmetic.h"
#include "emit/repeated-reports.h"
#include "emit/thread-state.h"
#include "emit/warnings.h"
#include "options/options.h"
#include "passes/behind.h"
#include "passes/main.h"
#include "passes/prepare.h"
#include "passes/scopes.h"
#include "passes/shadow.h"
#include "report/report.h"
#include "support/gcc.h"

#include "plugin-version.h"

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
  sidecheck::register_contract_passes(plugin->base_name);
  sidecheck::register_hint_passes(plugin->base_name);
  sidecheck::register_locals_passes(plugin->base_name);
  sidecheck::register_inlining_passes(plugin->base_name);
  sidecheck::register_unrolling_pass(plugin->base_name);
  sidecheck::register_scalarization_pass(plugin->base_name);
  sidecheck::register_behind_passes(plugin->base_name);
  sidecheck::register_main_pass(plugin->base_name);
  sidecheck::register_thread_state_pass(plugin->base_name);
  sidecheck::register_shadow_callbacks(plugin->base_name);
  sidecheck::register_scope_pass(plugin->base_name);
  sidecheck::register_trap_pass(plugin->base_name);
  sidecheck::register_report_sharing_pass(plugin->base_name);
  sidecheck::register_alignment_pass(plugin->base_name);
  sidecheck::register_silencing(plugin->base_name);
  return 0;
}
