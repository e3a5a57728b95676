// SPDX-License-Identifier: GPL-3.0-or-later
// Building and printing a system, and the queries that come down to searching for a point.
#include "omega/system.h"

#include "omega/search.h"

#include <algorithm>
#include <utility>

namespace sidecheck::omega {

namespace {

std::string sum_to_string(const Sum &sum, const std::vector<std::string> &names) {
  std::string text;
  for (const auto &[variable, coefficient] : sum) {
    if (coefficient.sign() < 0)
      text += text.empty() ? "-" : " - ";
    else if (!text.empty())
      text += " + ";
    if (!coefficient.is_unit())
      text += abs(coefficient).to_mpz().get_str() + "*";
    text += variable < names.size() ? names[variable] : "x" + std::to_string(variable);
  }
  return text.empty() ? "0" : text;
}

std::string row_to_string(const Row &row, const std::vector<std::string> &names) {
  const std::string sum = sum_to_string(row.sum, names);
  const auto &[low, high] = row.range;
  if (row.range.is_point())
    return sum + " = " + low->to_mpz().get_str();
  if (!high)
    return sum + " >= " + low->to_mpz().get_str();
  return (low ? low->to_mpz().get_str() + " <= " : "") + sum + " <= " + high->to_mpz().get_str();
}

// Raises LEAST, a lower bound on SUM over the solutions of ROWS, to the minimum.  SUM is known to
// attain ATTAINED.  The bound is usually tight or nearly so, so the probes gallop up from it.
Answer minimise(unsigned variables, std::vector<Row> rows, const Sum &sum, Integer &least,
                Integer attained, Budget &budget) {
  rows.push_back({sum, {}});
  Point point;
  for (Integer reach = 0; least < attained; reach = reach * 2 + 1) {
    const Integer probe = std::min(least + reach, floor_div(least + attained, 2));
    rows.back().range = {least, probe};
    const Answer answer = find_point(variables, rows, budget, point);
    if (answer == Answer::gave_up)
      return answer;
    if (answer == Answer::yes)
      attained = evaluate(sum, point);
    else
      least = probe + 1;
  }
  return Answer::yes;
}

} // namespace

void System::add(Row row) {
  if (!row.sum.empty())
    variables_ = std::max(variables_, row.sum.back().variable + 1);
  if (!row.range.is_everything())
    rows_.push_back(std::move(row));
}

void System::add(const System &other) {
  variables_ = std::max(variables_, other.variables_);
  if (&other != this)
    rows_.insert(rows_.end(), other.rows_.begin(), other.rows_.end());
}

void System::add_variables_of(const Form &form) {
  for (const Term &term : form.terms)
    variables_ = std::max(variables_, term.variable + 1);
}

void System::add_inequality(const Form &form) {
  add_variables_of(form);
  add(Row{make_sum(form.terms), {-Integer(form.constant), std::nullopt}});
}

void System::add_equality(const Form &form) {
  add_variables_of(form);
  add(Row{make_sum(form.terms), Interval::point(-Integer(form.constant))});
}

std::vector<Form> System::inequalities() const {
  std::vector<Form> forms;
  for (const auto &[sum, range] : rows_) {
    if (range.is_point())
      continue;
    if (range.low)
      forms.push_back(make_form(sum, -*range.low));
    if (range.high)
      forms.push_back(make_form(negated(sum), *range.high));
  }
  return forms;
}

std::vector<Form> System::equalities() const {
  std::vector<Form> forms;
  for (const auto &[sum, range] : rows_)
    if (range.is_point())
      forms.push_back(make_form(sum, -*range.low));
  return forms;
}

std::string System::to_string(const std::vector<std::string> &names) const {
  std::string text;
  for (const Row &row : rows_)
    text += (text.empty() ? "" : ", ") + row_to_string(row, names);
  return text.empty() ? "true" : text;
}

Answer System::satisfiable(Budget &budget) const {
  Point point;
  return find_point(variables_, rows_, budget, point);
}

Solution System::solve(Budget &budget) const {
  Point point;
  Solution solution{find_point(variables_, rows_, budget, point), {}};
  if (solution.exists == Answer::yes)
    for (const Integer &value : point)
      solution.values.push_back(value.to_mpz());
  return solution;
}

Answer System::implies(const Form &form, Budget &budget) const {
  System counterexample = *this;
  counterexample.add(Row{make_sum(form.terms), {std::nullopt, -Integer(form.constant) - 1}});
  const Answer answer = counterexample.satisfiable(budget);
  if (answer == Answer::gave_up)
    return answer;
  return answer == Answer::no ? Answer::yes : Answer::no;
}

Bounds System::bounds(const Form &form, Budget &budget) const {
  System extended = *this;
  extended.add_variables_of(form);
  const unsigned value = extended.add_variable();
  extended.add(Row{combine(1, make_sum(form.terms), -1, {{value, 1}}),
                   Interval::point(-Integer(form.constant))});
  return extended.bounds(value, budget);
}

// A system that has an integer solution is unbounded in the same directions over the integers as
// over the reals.  So the real shadow tells which ends exist, and where to start looking for them.
Bounds System::bounds(unsigned variable, Budget &budget) const {
  const unsigned variables = std::max(variables_, variable + 1);
  Point point;
  Bounds result{find_point(variables, rows_, budget, point), std::nullopt, std::nullopt};
  if (result.satisfiable != Answer::yes)
    return result;
  const std::optional<System> shadow = real_shadow({variable}, budget);
  if (!shadow)
    return {Answer::gave_up, std::nullopt, std::nullopt};
  Interval outer;
  for (const Row &row : shadow->rows_)
    outer.intersect(row.range);

  for (const int sign : {1, -1}) {
    std::optional<Integer> least = outer.times(sign).low;
    if (!least)
      continue;
    if (minimise(variables, rows_, {{variable, sign}}, *least, point[variable] * sign, budget) ==
        Answer::gave_up)
      result.satisfiable = Answer::gave_up;
    (sign > 0 ? result.lower : result.upper) = (*least * sign).to_mpz();
  }
  return result;
}

System System::simplified(const System &context, Budget &budget) const {
  System all = *this;
  all.add(context);
  System result(variables_);
  for (size_t i = 0; i < rows_.size(); ++i) {
    Interval needed = rows_[i].range;
    const auto impossible = [&](Interval outside) {
      all.rows_[i].range = std::move(outside);
      return !budget.exhausted() && all.satisfiable(budget) == Answer::no;
    };
    if (needed.low && impossible({std::nullopt, *needed.low - 1}))
      needed.low.reset();
    if (needed.high && impossible({*needed.high + 1, std::nullopt}))
      needed.high.reset();
    all.rows_[i].range = needed;
    result.add(Row{rows_[i].sum, std::move(needed)});
  }
  return result;
}

} // namespace sidecheck::omega
