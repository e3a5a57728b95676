// SPDX-License-Identifier: GPL-3.0-or-later
// The passes that free variables of AddressSanitizer's marks, as emit/scopes.h describes.
#include "passes/prepare.h"

#include "emit/scopes.h"
#include "model/memory/lifetimes.h"
#include "options/options.h"

namespace sidecheck {
namespace {

const pass_data scope_pass_data = {
    GIMPLE_PASS, "sidecheck_scopes", OPTGROUP_NONE, TV_PLUGIN_RUN, PROP_ssa, 0, 0, 0, 0};

class ScopePass : public gimple_opt_pass {
public:
  ScopePass(gcc::context *context, bool is_early)
      : gimple_opt_pass(scope_pass_data, context), is_early_(is_early) {}

  // A function that must be inlined may end up in one without the sanitizer.
  bool gate(function *fun) override {
    return has_readable_shadow() && !optimize_debug &&
           !(is_early_ && (is_profile_involved() ||
                           lookup_attribute("always_inline", DECL_ATTRIBUTES(fun->decl))));
  }

  unsigned execute(function *fun) override {
    Options options = options_for(fun->decl);
    bool has_changed = options.mode != Mode::off && options.enabled(Step::prove) &&
                       unmark_variables(fun, Lifetimes(fun).confined_variables());
    return has_changed ? TODO_update_ssa_only_virtuals | TODO_update_address_taken : 0;
  }

private:
  bool is_early_;
};

} // namespace

// Inlining and the splitting of aggregates each bring more such variables to light.
void register_scope_passes(const char *plugin_name) {
  register_pass_info passes[] = {
      {new ScopePass(g, true), "esra", 1, PASS_POS_INSERT_BEFORE},
      {new ScopePass(g, true), "fnsplit", 1, PASS_POS_INSERT_BEFORE},
      {new ScopePass(g, false), "alias", 1, PASS_POS_INSERT_BEFORE},
      {new ScopePass(g, false), "sra", 1, PASS_POS_INSERT_BEFORE},
  };
  for (register_pass_info &pass : passes)
    register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
}

} // namespace sidecheck
