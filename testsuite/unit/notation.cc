// SPDX-License-Identifier: GPL-3.0-or-later
#include "notation.h"

#include <algorithm>
#include <cctype>
#include <sstream>
#include <stdexcept>

namespace sidecheck::test {

namespace {

std::vector<std::string> split(std::string text, char separator) {
  text.erase(std::remove(text.begin(), text.end(), ' '), text.end());
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);)
    parts.push_back(part);
  return parts;
}

mpz_class number(const std::string &text) {
  const std::vector<std::string> parts = split(text, '^');
  mpz_class value(parts.front());
  if (parts.size() == 2)
    mpz_pow_ui(value.get_mpz_t(), value.get_mpz_t(), std::stoul(parts.back()));
  return value;
}

// GREATER - LESSER - MARGIN.
omega::Form difference(omega::Form greater, const omega::Form &lesser, int margin) {
  for (const omega::Term &term : lesser.terms)
    greater.terms.push_back({term.variable, -term.coefficient});
  greater.constant -= lesser.constant + margin;
  return greater;
}

} // namespace

unsigned Notation::variable(const std::string &name) {
  const auto is_alphanumeric = [](char c) { return std::isalnum(c) != 0; };
  if (name.empty() || !std::all_of(name.begin(), name.end(), is_alphanumeric))
    throw std::invalid_argument("not a variable: '" + name + "'");
  const unsigned index = std::find(names_.begin(), names_.end(), name) - names_.begin();
  if (index == names_.size())
    names_.push_back(name);
  return index;
}

std::vector<unsigned> Notation::variables(const std::string &list) {
  std::vector<unsigned> result;
  for (const std::string &name : split(list, ','))
    result.push_back(variable(name));
  return result;
}

dependence::Subscript Notation::subscript(const std::string &text) {
  std::string signed_terms;
  for (const char c : text)
    signed_terms += c == '-' ? "+-1*" : std::string(1, c);
  dependence::Subscript result;
  for (const std::string &term : split(signed_terms, '+')) {
    mpz_class coefficient = term.empty() ? 0 : 1;
    std::vector<unsigned> factors;
    for (const std::string &factor : split(term, '*')) {
      if (factor == "-1" || std::isdigit(factor.at(0)) != 0)
        coefficient *= number(factor);
      else
        factors.push_back(variable(factor));
    }
    if (factors.empty())
      result.affine.constant += coefficient;
    else if (factors.size() == 1)
      result.affine.terms.push_back({factors.back(), coefficient});
    else
      result.products.push_back(
          {{factors.begin(), factors.end() - 1}, {{{factors.back(), coefficient}}, 0}});
  }
  return result;
}

omega::Form Notation::form(const std::string &text) {
  const dependence::Subscript parsed = subscript(text);
  if (!parsed.products.empty())
    throw std::invalid_argument("not affine: '" + text + "'");
  return parsed.affine;
}

std::vector<omega::Form> Notation::constraints(const std::string &text) {
  std::vector<omega::Form> forms;
  for (const std::string &chain : split(text, ',')) {
    size_t end = chain.find_first_of("<=>");
    if (end == std::string::npos)
      throw std::invalid_argument("no relation in '" + chain + "'");
    omega::Form left = form(chain.substr(0, end));
    while (end != std::string::npos) {
      const size_t start = chain.find_first_not_of("<=>", end);
      const char relation = chain[end];
      const int margin = chain.at(start - 1) == '=' ? 0 : 1;
      end = chain.find_first_of("<=>", start);
      const omega::Form right = form(chain.substr(start, end - start));
      if (relation != '>')
        forms.push_back(difference(right, left, margin));
      if (relation != '<')
        forms.push_back(difference(left, right, margin));
      left = right;
    }
  }
  return forms;
}

void add_equality(omega::System &system, const omega::Form &form) {
  system.add({omega::make_sum(form.terms), omega::Interval::point(-omega::Integer(form.constant))});
}

omega::System Notation::system(const std::string &text) {
  constraints(text); // This numbers every variable.
  omega::System result(names_.size());
  for (const std::string &chain : split(text, ',')) {
    const std::vector<omega::Form> forms = constraints(chain);
    if (forms.size() == 2 && chain.find_first_of("<>") == std::string::npos)
      add_equality(result, forms.back());
    else
      for (const omega::Form &form : forms)
        result.add_inequality(form);
  }
  return result;
}

dependence::Access Notation::read(const std::string &counters, const std::string &domain,
                                  const std::string &subscripts, unsigned long size) {
  dependence::Access access;
  access.counters = variables(counters);
  access.domain = constraints(domain);
  for (const std::string &text : split(subscripts, ','))
    access.subscripts.push_back(subscript(text));
  access.size = size;
  return access;
}

dependence::Access Notation::write(const std::string &counters, const std::string &domain,
                                   const std::string &subscripts, unsigned long size) {
  dependence::Access access = read(counters, domain, subscripts, size);
  access.writes = true;
  access.position = 1;
  return access;
}

} // namespace sidecheck::test
