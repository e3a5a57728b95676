// SPDX-License-Identifier: GPL-3.0-or-later
#include "random-system.h"

#include "notation.h"

#include <algorithm>
#include <array>

std::ostream &sidecheck::omega::operator<<(std::ostream &stream, Answer answer) {
  return stream << std::array{"no", "yes", "gave_up"}.at(size_t(answer));
}

namespace sidecheck::test {

using omega::Form;

namespace {

Form single(unsigned variable) {
  return {{{variable, 1}}, 0};
}

Form dense_form(Random &random, unsigned variables, long steepness, long reach) {
  Form form{{}, random.between(-reach, reach)};
  for (unsigned variable = 0; variable < variables; ++variable)
    if (!random.one_in(4))
      form.terms.push_back({variable, random.between(-steepness, steepness)});
  return form;
}

// Thin slabs hold many rational points and few integer ones, which is what needs splinters.
void add_dense_constraints(Constraints &constraints, Random &random, long most) {
  const long steepness = random.between(1, 9);
  for (long count = random.between(1, most); count > 0; --count) {
    const Form form = dense_form(random, constraints.variables, steepness, 3 * steepness);
    if (random.one_in(8))
      constraints.equalities.push_back(form);
    else if (random.one_in(3))
      constraints.bound(form, 0, random.between(0, 2 * steepness));
    else
      constraints.inequalities.push_back(form);
  }
}

Form sparse_form(Random &random, unsigned variables) {
  Form form{{}, random.between(-3, 6)};
  for (long count = random.between(1, 3); count > 0; --count) {
    const long magnitude = random.one_in(6) ? random.between(2, 8) : 1;
    const unsigned variable = random.between(0, variables - 1);
    form.terms.push_back({variable, random.one_in(2) ? magnitude : -magnitude});
  }
  return form;
}

mpz_class type_modulus(Random &random) {
  return mpz_class(1) << std::array{8, 32, 32, 32, 64, 64}.at(random.between(0, 5));
}

void bound_by_type(Constraints &constraints, unsigned variable, const mpz_class &modulus,
                   bool is_signed) {
  const mpz_class least = is_signed ? mpz_class(-modulus / 2) : 0;
  constraints.bound(single(variable), least, least + modulus - 1);
}

} // namespace

void Constraints::bound(const Form &form, const mpz_class &low, const mpz_class &high) {
  inequalities.push_back({form.terms, form.constant - low});
  inequalities.push_back({form.terms, high - form.constant});
  for (omega::Term &term : inequalities.back().terms)
    term.coefficient = -term.coefficient;
}

omega::System Constraints::system() const {
  omega::System system(variables);
  for (const Form &form : inequalities)
    system.add_inequality(form);
  for (const Form &form : equalities)
    add_equality(system, form);
  return system;
}

long value_of(const Form &form, const Values &values) {
  long value = form.constant.get_si();
  for (const omega::Term &term : form.terms)
    value += term.coefficient.get_si() * values[term.variable];
  return value;
}

bool holds(const Constraints &constraints, const Values &values) {
  return std::all_of(constraints.equalities.begin(), constraints.equalities.end(),
                     [&](const Form &form) { return value_of(form, values) == 0; }) &&
         std::all_of(constraints.inequalities.begin(), constraints.inequalities.end(),
                     [&](const Form &form) { return value_of(form, values) >= 0; });
}

bool is_witness(const Constraints &constraints, const std::vector<mpz_class> &values) {
  const auto sign = [&](const Form &form) {
    mpz_class value = form.constant;
    for (const omega::Term &term : form.terms)
      value += term.coefficient * values.at(term.variable);
    return sgn(value);
  };
  return std::all_of(constraints.equalities.begin(), constraints.equalities.end(),
                     [&](const Form &form) { return sign(form) == 0; }) &&
         std::all_of(constraints.inequalities.begin(), constraints.inequalities.end(),
                     [&](const Form &form) { return sign(form) >= 0; });
}

void for_each_point(unsigned variables, long low, long high,
                    const std::function<void(const Values &)> &visit) {
  Values values(variables, low);
  for (;;) {
    visit(values);
    unsigned digit = 0;
    while (digit < variables && values[digit] == high)
      values[digit++] = low;
    if (digit == variables)
      return;
    ++values[digit];
  }
}

Constraints boxed_system(Random &random, long reach) {
  Constraints constraints;
  constraints.variables = random.between(1, 4);
  add_dense_constraints(constraints, random, 4);
  for (unsigned variable = 0; variable < constraints.variables; ++variable)
    constraints.bound(single(variable), -reach, reach);
  return constraints;
}

Constraints dense_system(Random &random) {
  Constraints constraints;
  constraints.variables = random.between(2, 5);
  add_dense_constraints(constraints, random, 7);
  return constraints;
}

Constraints program_system(Random &random) {
  Constraints constraints;
  unsigned &variables = constraints.variables;
  variables = random.between(3, 9);
  for (unsigned variable = 0; variable < variables; ++variable) {
    const mpz_class modulus = type_modulus(random);
    bound_by_type(constraints, variable, modulus, random.one_in(2));
  }
  for (long count = random.between(0, 3); count > 0; --count) {
    Form form = sparse_form(random, variables);
    if (random.one_in(2)) {
      const long divisor = random.between(2, 16);
      form.terms.push_back({variables++, -divisor});
      constraints.bound(form, 0, divisor - 1);
    } else {
      const mpz_class modulus = type_modulus(random);
      bound_by_type(constraints, variables, modulus, random.one_in(2));
      form.terms.push_back({variables++, -1});
      form.terms.push_back({variables++, modulus});
      constraints.equalities.push_back(form);
    }
  }
  for (long count = random.between(2, variables + 4); count > 0; --count) {
    Form form = sparse_form(random, variables);
    if (random.one_in(12))
      form.constant -= type_modulus(random) / 2;
    (random.one_in(8) ? constraints.equalities : constraints.inequalities).push_back(form);
  }
  return constraints;
}

} // namespace sidecheck::test
