// SPDX-License-Identifier: GPL-3.0-or-later
// Projection eliminates as the search for a point does, but spares the kept variables and follows
// every branch: the result is the union of the dark shadow and the splinters.
#include "omega/problem.h"
#include "omega/system.h"

#include <utility>

namespace sidecheck::omega {

namespace {

Problem make_problem(unsigned variables, const std::vector<Row> &rows,
                     const std::vector<unsigned> &kept, Budget &budget) {
  std::vector<bool> is_kept(variables);
  for (const unsigned variable : kept)
    if (variable < variables)
      is_kept[variable] = true;
  Problem problem(variables, std::move(is_kept), budget);
  for (const Row &row : rows)
    problem.add(row);
  return problem;
}

// The constraints of a problem whose rows hold no free variable.
System kept_constraints(const Problem &problem) {
  System system(problem.box().size());
  for (unsigned variable = 0; variable < system.variables(); ++variable)
    if (!problem.is_free(variable))
      system.add(Row{{{variable, 1}}, problem.box()[variable]});
  for (const Row &row : problem.rows())
    system.add(row);
  return system;
}

// Adds PROBLEM, whose rows hold no free variable, to PIECES unless it is empty.
bool add_piece(const Problem &problem, Budget &budget, std::vector<Piece> &pieces) {
  Piece piece{kept_constraints(problem), {}};
  System with_quotients = piece.system;
  for (const auto &[sum, residue, modulus] : problem.strides()) {
    piece.congruences.push_back({make_form(sum, -residue), modulus.to_mpz()});
    with_quotients.add(Row{combine(1, sum, modulus, {{with_quotients.add_variable(), 1}}),
                           Interval::point(residue)});
  }
  const Answer inhabited = with_quotients.satisfiable(budget);
  if (inhabited == Answer::yes)
    pieces.push_back(std::move(piece));
  return inhabited != Answer::gave_up;
}

// Adds the projection of PROBLEM to PIECES.  Returns false if it gave up.
bool collect_pieces(Problem problem, Budget &budget, std::vector<Piece> &pieces) {
  std::vector<Step> trail;
  const std::optional<unsigned> inexact = problem.reduce(trail);
  if (problem.state() != Problem::State::open)
    return problem.state() == Problem::State::contradictory;
  if (!inexact)
    return add_piece(problem, budget, pieces);

  const std::optional<Cases> cases = problem.cases(*inexact);
  if (!cases)
    return false;
  for (const Row &row : cases->rows)
    for (Integer value = *row.range.low; value <= *row.range.high; value = value + 1) {
      Problem splinter = problem.branch();
      splinter.add({row.sum, Interval::point(value)});
      if (!collect_pieces(std::move(splinter), budget, pieces))
        return false;
    }
  if (cases->exhaustive)
    return true;
  problem.eliminate(*inexact, Shadow::dark);
  return collect_pieces(std::move(problem), budget, pieces);
}

} // namespace

std::optional<std::vector<Piece>> System::project(const std::vector<unsigned> &kept,
                                                  Budget &budget) const {
  std::vector<Piece> pieces;
  if (!collect_pieces(make_problem(variables_, rows_, kept, budget), budget, pieces))
    return std::nullopt;
  return pieces;
}

std::optional<System> System::real_shadow(const std::vector<unsigned> &kept, Budget &budget) const {
  Problem problem = make_problem(variables_, rows_, kept, budget);
  std::vector<Step> trail;
  while (const std::optional<unsigned> inexact = problem.reduce(trail))
    problem.eliminate(*inexact, Shadow::real);
  if (problem.state() == Problem::State::abandoned)
    return std::nullopt;
  if (problem.state() == Problem::State::open)
    return kept_constraints(problem);
  System empty(variables_);
  empty.add_inequality({{}, -1});
  return empty;
}

} // namespace sidecheck::omega
