// SPDX-License-Identifier: GPL-3.0-or-later
// Building a system, and the queries that come down to searching for a point.
#include "omega/system.h"

#include "omega/problem.h"
#include "omega/search.h"

#include <algorithm>
#include <utility>

namespace sidecheck::omega {

namespace {

// The real shadow of ROWS on VARIABLE: a range that holds its value in every solution.  Nothing if
// the budget runs out.
std::optional<Interval> real_shadow(unsigned variables, const std::vector<Row> &rows,
                                    unsigned variable, Budget &budget) {
  Problem problem(variables, variable, budget);
  for (const Row &row : rows)
    problem.add(row);
  std::vector<Step> trail;
  while (const std::optional<unsigned> inexact = problem.reduce(trail))
    problem.eliminate(*inexact, Shadow::real);
  if (problem.state() != Problem::State::open)
    return std::nullopt;
  return problem.box()[variable];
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

void System::add_variables_of(const Form &form) {
  for (const Term &term : form.terms)
    variables_ = std::max(variables_, term.variable + 1);
}

void System::add_inequality(const Form &form) {
  add_variables_of(form);
  add(Row{make_sum(form.terms), {-Integer(form.constant), std::nullopt}});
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

Bounds System::bounds(const Form &form, Budget &budget) const {
  System extended = *this;
  extended.add_variables_of(form);
  const unsigned value = extended.variables_++;
  extended.add(Row{combine(1, make_sum(form.terms), -1, {{value, 1}}),
                   Interval::point(-Integer(form.constant))});
  return extended.bounds_of(value, budget);
}

// A system that has an integer solution is unbounded in the same directions over the integers as
// over the reals.  So the real shadow tells which ends exist, and where to start looking for them.
Bounds System::bounds_of(unsigned variable, Budget &budget) const {
  Point point;
  Bounds result{find_point(variables_, rows_, budget, point), std::nullopt, std::nullopt};
  if (result.satisfiable != Answer::yes)
    return result;
  const std::optional<Interval> outer = real_shadow(variables_, rows_, variable, budget);
  if (!outer)
    return {Answer::gave_up, std::nullopt, std::nullopt};

  for (const int sign : {1, -1}) {
    std::optional<Integer> least = outer->times(sign).low;
    if (!least)
      continue;
    if (minimise(variables_, rows_, {{variable, sign}}, *least, point[variable] * sign, budget) ==
        Answer::gave_up)
      result.satisfiable = Answer::gave_up;
    (sign > 0 ? result.lower : result.upper) = (*least * sign).to_mpz();
  }
  return result;
}

} // namespace sidecheck::omega
