// SPDX-License-Identifier: GPL-3.0-or-later
// Hands polynomials to the solver, with one variable for each monomial.
#pragma once

#include "omega/form.h"

#include "model/values/values.h"

namespace sidecheck {

class Linearizer {
public:
  unsigned variable_of(const Monomial &monomial) {
    auto found = std::find(monomials_.begin(), monomials_.end(), monomial);
    if (found == monomials_.end())
      found = monomials_.insert(found, monomial);
    return found - monomials_.begin();
  }

  omega::Form form_of(const Polynomial &polynomial) {
    omega::Form form{{}, polynomial.constant()};
    for (const Polynomial::Term &term : polynomial.terms())
      form.terms.push_back({variable_of(term.monomial), term.coefficient});
    return form;
  }

  // By variable.
  const std::vector<Monomial> &monomials() const { return monomials_; }

  // The finite bounds of the variables so far, each as a form that is not negative.
  std::vector<omega::Form> range_constraints(const Values &values) const {
    std::vector<omega::Form> forms;
    for (unsigned variable = 0; variable < monomials_.size(); variable++) {
      Interval range = values.bounds(Polynomial::of({monomials_[variable], 1}));
      if (range.low > -unbounded())
        forms.push_back({{{variable, 1}}, -range.low});
      if (range.high < unbounded())
        forms.push_back({{{variable, -1}}, range.high});
    }
    return forms;
  }

private:
  std::vector<Monomial> monomials_;
};

} // namespace sidecheck
