// SPDX-License-Identifier: GPL-3.0-or-later
#include "omega/search.h"

#include "omega/problem.h"

#include <utility>

namespace sidecheck::omega {

namespace {

Answer search(Problem problem, Point &point);

Answer search_shadow(const Problem &problem, unsigned variable, Shadow kind, Point &point) {
  Problem shadow = problem.branch();
  const Step step = shadow.eliminate(variable, kind);
  const Answer answer = search(std::move(shadow), point);
  return answer == Answer::yes && !step.extend(point) ? Answer::gave_up : answer;
}

// Decides a problem from which VARIABLE cannot be eliminated exactly.
// 1. An empty real shadow means no; a point of it that happens to extend means yes.
// 2. A point of the dark shadow means yes.
// 3. Any other solution is in one of finitely many cases.
Answer search_inexact(const Problem &problem, unsigned variable, Point &point) {
  // Step 1.
  Answer answer = search_shadow(problem, variable, Shadow::real, point);
  if (answer != Answer::gave_up)
    return answer;

  // Step 2.
  answer = search_shadow(problem, variable, Shadow::dark, point);
  if (answer == Answer::yes)
    return answer;

  // Step 3.
  const std::optional<Cases> cases = problem.cases(variable);
  if (!cases)
    return Answer::gave_up;
  if (cases->exhaustive)
    answer = Answer::no;
  for (const Row &row : cases->rows)
    for (Integer value = *row.range.low; value <= *row.range.high; value = value + 1) {
      Problem splinter = problem.branch();
      if (splinter.state() == Problem::State::abandoned)
        return Answer::gave_up;
      splinter.add({row.sum, Interval::point(value)});
      const Answer found = search(std::move(splinter), point);
      if (found == Answer::yes)
        return found;
      if (found == Answer::gave_up)
        answer = found;
    }
  return answer;
}

Answer search(Problem problem, Point &point) {
  std::vector<Step> trail;
  trail.reserve(problem.rows().size());
  const std::optional<unsigned> inexact = problem.reduce(trail);
  if (problem.state() != Problem::State::open)
    return problem.state() == Problem::State::contradictory ? Answer::no : Answer::gave_up;

  if (inexact) {
    const Answer answer = search_inexact(problem, *inexact, point);
    if (answer != Answer::yes)
      return answer;
  } else {
    point.clear();
    point.reserve(problem.box().size());
    for (const Interval &range : problem.box())
      point.push_back(range.nearest_zero());
  }
  for (auto step = trail.rbegin(); step != trail.rend(); ++step)
    step->extend(point);
  return Answer::yes;
}

// RANGE without the ends that small values satisfy with ease.
Interval without_distant_ends(Interval range) {
  constexpr long distant = 1L << 30;
  if (range.low && *range.low <= -distant)
    range.low.reset();
  if (range.high && *range.high >= distant)
    range.high.reset();
  return range;
}

} // namespace

// Type bounds seldom matter, yet each multiplies the pairs that elimination derives.  So distant
// bounds are left out at first, and a row gets them back when a solution breaks them.
Answer find_point(unsigned variables, const std::vector<Row> &rows, Budget &budget, Point &point) {
  constexpr int relaxed_rounds = 3;
  std::vector<bool> whole(rows.size());
  for (int round = 1;; ++round) {
    Problem problem(variables, std::nullopt, budget);
    bool relaxed = false;
    for (size_t i = 0; i < rows.size(); ++i) {
      const Row &row = rows[i];
      Interval range =
          whole[i] || row.range.is_point() ? row.range : without_distant_ends(row.range);
      relaxed = relaxed || range.low != row.range.low || range.high != row.range.high;
      if (range.is_everything())
        continue;
      if (row.sum.size() == 1)
        problem.restrict(row.sum.front().variable, range.divided_by(row.sum.front().coefficient));
      else
        problem.add({row.sum, std::move(range)});
    }
    budget.spend(rows.size() / 2);

    const Answer answer = search(std::move(problem), point);
    if (answer == Answer::no || !relaxed)
      return answer;
    bool broken = answer == Answer::gave_up;
    for (size_t i = 0; answer == Answer::yes && i < rows.size(); ++i)
      if (!rows[i].range.contains(evaluate(rows[i].sum, point)))
        whole[i] = broken = true;
    if (!broken)
      return Answer::yes;
    if (answer == Answer::gave_up || round == relaxed_rounds)
      whole.assign(rows.size(), true);
  }
}

} // namespace sidecheck::omega
