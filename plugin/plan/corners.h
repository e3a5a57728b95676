// SPDX-License-Identifier: GPL-3.0-or-later
// Turns "in every iteration that gets here" into a guard.
//
// The goal is an inequality. Each atom that the guard cannot compute is eliminated, innermost
// first, by a fact that bounds it on the side where the goal is tightest; what is left is the goal
// at a corner of the iteration space. This is Fourier-Motzkin elimination, but directed by the goal
// and over polynomials, so that it serves symbolic strides and any other monotone form. The facts
// include the conditions around the check, so the guard asks no more than the program needs.
#pragma once

#include "plan/snapshot.h"

#include "plan/guard.h"

namespace sidecheck {

// A guard that fails in a correct program costs all that its loop would have gained.
enum class BoundKind {
  tight, // Bounds come from the program's own control flow.
  loose, // They may also come from other checks, and from the ranges of small types.
};

class Corners {
public:
  // Why a guard could not be found.
  struct Blame {
    Scope::Obstacle obstacle;
    bool is_unsafe = false; // The obstacle is invariant, but cannot be computed early.
    bool ran_out = false;
  };

  Corners(ScopeAnalysis &analysis, BoundKind bound_kind)
      : analysis_(analysis), bound_kind_(bound_kind) {}

  // A guard that implies CONDITION whenever control reaches STATEMENT.
  Guard ensure(const Condition &condition, gimple *statement);
  // The same for FORM >= 0 by any one bound, in a guard that may read what comes before POSITION.
  Guard ensure_somehow(const Polynomial &form, gimple *statement, unsigned position);

  // FORM is at most the greatest of the candidates whenever control reaches a statement, if the
  // guard holds. The guard also makes it safe to compute them, and keeps each within +-2^62.
  struct Limit {
    Guard guard;
    std::vector<Polynomial> candidates;
  };
  std::optional<Limit> greatest(const Polynomial &form, gimple *statement) {
    return greatest(form, statement, Layout::position(statement));
  }
  std::optional<Limit> greatest(const Polynomial &form, gimple *statement, unsigned position);
  // Makes it safe to compute FORM, which must not change in the scope, at STATEMENT.
  Guard to_evaluate(const Polynomial &form, gimple *statement);
  // An atom that stands for FORM at STATEMENT, in every iteration whatever the goal's own.
  AtomId defer(const Polynomial &form, gimple *statement);
  // Looks through the atoms that may wrap even where the guard could compute them, so that tests
  // on `i`, `i + 1` and `i + 2` can merge.
  void unwrap_all() { unwraps_all_ = true; }

  // Lets guards rest on the magnitudes of a strip's data. The caller must add the scans for them.
  void use_magnitudes() { uses_magnitudes_ = true; }

  const Blame &blame() const { return blame_; }

private:
  // The goal falls with ATOM if SIGN is negative, and rises otherwise.
  struct Target {
    AtomId atom;
    int sign;
  };
  // A bound on a variable of NEST, which is being shown by induction.
  struct Hypothesis {
    Target target;
    const Loop *nest;
    Polynomial form;
  };
  struct Search {
    Facts facts;
    basic_block block;
    bool any_bound = false;        // The first bound will do, however loose.
    bool is_about_address = false; // It asks that an address stay clear of zero.
    Monomial eliminated = {};
    Facts in_use = {}; // The facts whose preconditions are being ensured.
    std::vector<Hypothesis> hypotheses = {};
    unsigned depth = 0;
  };

  struct Deferred {
    AtomId stand_in;
    Polynomial form;
    gimple *statement;
  };

  Search start(gimple *statement, unsigned position);
  Guard ensure(const Condition &condition, const Search &search);
  Guard ensure_afresh(const Polynomial &form, Search search);
  Guard ensure(const Precondition &precondition, const Fact &fact, Search search);
  Guard ensure_multiple(const Polynomial &form, const mpz_class &modulus);
  Guard eliminate(const Polynomial &form, const Search &search);
  Guard by_bounds(const Polynomial &goal, Target target, const Search &search);
  Guard by_fact(const Polynomial &goal, Target target, const Fact &fact, const Search &search);
  std::optional<Polynomial> by_magnitudes(const Polynomial &goal, AtomId id);
  Guard by_cases(const Polynomial &goal, AtomId id, const Search &search);
  Guard by_previous_iteration(const Polynomial &goal, AtomId counter, const Search &search);
  Guard by_range(const Polynomial &goal, Target target, const Search &search);
  // A goal with so much slack is about wrapping, and any bound at all will meet it.
  static bool is_lenient(const Polynomial &goal) { return goal.constant() >= (1L << 27); }
  Polynomial without_small_terms(const Polynomial &goal) const;
  bool is_implausible(const Polynomial &goal) const;
  Guard if_welcome(Guard guard, const Search &search) const;
  Facts candidates(const Polynomial &goal, Target target, const Search &search) const;
  int sign_of(const Polynomial &form) const;

  // In recurrence.cc: the variables of loops that move by no regular step.
  gphi *recurrence_of(AtomId id) const;
  AtomId best_recurrence(const Polynomial &goal, AtomId id, const Search &search);
  Guard by_induction(const Polynomial &goal, Target target, const Search &search);
  Guard ensure_throughout(const Polynomial &form, Target target, Search search);

  std::optional<AtomId> next_atom(const Polynomial &goal);
  bool is_available(AtomId id);
  std::optional<Tests> to_compute(tree value);
  Guard computing(const Polynomial &form);
  Guard test(const Polynomial &goal);
  // In limits.cc.
  Guard offer_candidate(const Polynomial &goal);
  void note_failure(AtomId id);

  ScopeAnalysis &analysis_;
  BoundKind bound_kind_;
  bool unwraps_all_ = false, uses_magnitudes_ = false;
  std::optional<Deferred> deferred_;
  std::optional<AtomId> limit_; // Stands for what greatest() is looking for.
  unsigned position_ = 0;
  unsigned steps_left_ = 0;
  std::unordered_map<tree, std::optional<Tests>> safety_;
  Blame blame_;
};

} // namespace sidecheck
