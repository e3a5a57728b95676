// SPDX-License-Identifier: GPL-3.0-or-later
// Finds the greatest that a form can be in a scope. The corners' search is asked to ensure
// `limit - form >= 0` for an unknown limit; each test that it ends in names a candidate.
#include "plan/corners.h"

#include "support/containers.h"

namespace sidecheck {
namespace {

// Moves the candidates out of GUARD. False if one need hold only where something else does not.
bool take_candidates(Guard &guard, AtomId limit, bool is_optional, std::vector<Polynomial> &found) {
  if (guard.form.mentions(limit)) {
    if (Polynomial candidate = Polynomial::of(limit) - guard.form; !has(found, candidate))
      found.push_back(std::move(candidate));
    guard = Guard::always();
    return !is_optional;
  }
  return std::all_of(guard.parts.begin(), guard.parts.end(), [&](Guard &part) {
    return take_candidates(part, limit, is_optional || guard.kind == Guard::Kind::any, found);
  });
}

} // namespace

std::optional<Corners::Limit> Corners::greatest(const Polynomial &form, gimple *statement,
                                                unsigned position) {
  AtomId unknown = analysis_.values.unknown();
  limit_ = unknown;
  Limit limit{ensure_afresh(Polynomial::of(unknown) - form, start(statement, position)), {}};
  limit_.reset();
  if (limit.guard.is_never() || !take_candidates(limit.guard, unknown, false, limit.candidates) ||
      limit.candidates.empty())
    return std::nullopt;
  limit.guard = limit.guard.simplified();
  return limit;
}

Guard Corners::offer_candidate(const Polynomial &goal) {
  Polynomial scale = goal.coefficient(*limit_), candidate = -goal.coefficient(*limit_, 0);
  if (goal.degree_in(*limit_) != 1 || !scale.is_constant() || scale.constant() <= 0)
    return Guard::never();
  if (scale != 1)
    candidate = Polynomial::of(analysis_.values.quotient(candidate + scale - 1, scale));
  Guard marker;
  marker.kind = Guard::Kind::inequality;
  marker.form = Polynomial::of(*limit_) - candidate;
  return Guard::all_of(
      {computing(candidate), Guard::fits(candidate, analysis_.values), std::move(marker)});
}

Guard Corners::to_evaluate(const Polynomial &form, gimple *statement) {
  start(statement, Layout::position(statement));
  return next_atom(form) ? Guard::never() : computing(form);
}

} // namespace sidecheck
