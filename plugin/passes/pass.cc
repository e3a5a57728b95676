// SPDX-License-Identifier: GPL-3.0-or-later
#include "passes/pass.h"

namespace sidecheck {
namespace {

template <class Base> class PlainPass : public Base {
public:
  PlainPass(const pass_data &data, PassWork work) : Base(data, g), work_(std::move(work)) {}

  unsigned execute(function *fun) override {
    this->sub = nullptr; // The followers of its last run.
    return work_(fun);
  }

private:
  PassWork work_;
};

class IpaPass : public ipa_opt_pass_d {
public:
  IpaPass(const pass_data &data, void (*summarise)(), void (*propagate)())
      : ipa_opt_pass_d(data, g, summarise, nullptr, nullptr, nullptr, nullptr, nullptr, 0, nullptr,
                       nullptr),
        propagate_(propagate) {}

  unsigned execute(function * /*fun*/) override {
    if (propagate_)
      propagate_();
    return 0;
  }

private:
  void (*propagate_)();
};

pass_data describe(opt_pass_type type, const char *name, optgroup_flags_t group = OPTGROUP_NONE) {
  unsigned required = type == GIMPLE_PASS ? PROP_cfg | PROP_ssa : 0;
  return {type, name, group, TV_PLUGIN_RUN, required, 0, 0, 0, 0};
}

} // namespace

opt_pass *gimple_pass(const char *name, PassWork work, optgroup_flags_t group) {
  return new PlainPass<gimple_opt_pass>(describe(GIMPLE_PASS, name, group), std::move(work));
}

opt_pass *rtl_pass(const char *name, PassWork work) {
  return new PlainPass<rtl_opt_pass>(describe(RTL_PASS, name), std::move(work));
}

opt_pass *simple_ipa_pass(const char *name, unsigned (*work)()) {
  return new PlainPass<simple_ipa_opt_pass>(describe(SIMPLE_IPA_PASS, name),
                                            [work](function *) { return work(); });
}

opt_pass *summary_pass(const char *name, void (*work)()) {
  return new IpaPass(describe(IPA_PASS, name), work, nullptr);
}

opt_pass *call_graph_pass(const char *name, void (*work)()) {
  return new IpaPass(describe(IPA_PASS, name), nullptr, work);
}

void insert_before(const char *reference, const std::vector<opt_pass *> &passes) {
  for (opt_pass *pass : passes)
    register_pass(pass, PASS_POS_INSERT_BEFORE, reference, 1);
}

void insert_after(const char *reference, const std::vector<opt_pass *> &passes) {
  for (auto pass = passes.rbegin(); pass != passes.rend(); ++pass)
    register_pass(*pass, PASS_POS_INSERT_AFTER, reference, 1);
}

// The pass manager runs a pass's sub-passes after it. They go by the number of the current pass,
// and so share its dump; GCC's statistics need one.
void follow_with(const std::vector<opt_pass *> &passes) {
  opt_pass **link = &current_pass->sub;
  for (opt_pass *pass : passes) {
    pass->static_pass_number = current_pass->static_pass_number;
    *link = pass;
    link = &pass->next;
  }
}

opt_pass *make_iterating_fre() {
  opt_pass *pass = make_pass_fre(g);
  pass->set_pass_param(0, /*may_iterate=*/true);
  return pass;
}

opt_pass *make_dce_of_addresses() {
  opt_pass *pass = make_pass_dce(g);
  pass->todo_flags_finish |= TODO_update_address_taken;
  return pass;
}

} // namespace sidecheck
