// SPDX-License-Identifier: GPL-3.0-or-later
// Works out, at a point before a loop nest, how long its loops will run and between which bounds
// its values will stay.
//
//     for (unsigned i = 1; i < n; i++)      Values says that the index is the quotient of an atom
//       ... a[(i - 1) / 2] ...              that may wrap. It is at most (n - 2) / 2.
//
// Each atom that is not available at the point is replaced by a bound, taken from its facts or from
// its loop's trip count. What those need in order to hold is collected, to be tested at run time.
#pragma once

#include "model/values/availability.h"
#include "model/values/trip-count.h"

namespace sidecheck {

// Stands for a trip count that turns out at run time to be unknown, or absurdly large.
constexpr HOST_WIDE_INT unknown_trip_count = HOST_WIDE_INT_1 << 44;

// All the trees are GENERIC over available values, and the numbers among them are in sizetype.
class LoopBounds {
public:
  // The exit that bounds a loop, and how.
  struct CountedExit {
    edge exit;
    TripCount count;

    // Whether an iteration reaches BLOCK only after it has not taken the exit.
    bool precedes(basic_block block) const;
  };
  struct LatchRuns {
    edge exit;
    tree count;    // The exit is taken after so many iterations, at the latest.
    bool is_exact; // It is taken no sooner either, unless the count is `unknown_trip_count`.
  };
  // In iteration N the value is `first + N * step`.
  struct Induction {
    tree name, first, step;
  };

  // The scope of VALUES must be the nest. An exit for which MAY_VANISH holds bounds nothing.
  LoopBounds(Values &values, Availability point, std::function<bool(edge)> may_vanish)
      : values_(values), point_(std::move(point)), may_vanish_(std::move(may_vanish)) {}

  std::optional<LatchRuns> latch_runs(Loop *loop);
  std::optional<Induction> induction_of(tree name, Loop *loop);

  // The rest serves to bound other things. Each of these three may add to the assumptions.
  //
  // The least (for a negative SIGN) or the greatest that FORM can be when control is in BLOCK.
  std::optional<Polynomial> extreme(Polynomial form, int sign, basic_block block);
  // FORM without the atoms that stand for a wrapped value, as far as they can be seen not to wrap.
  Polynomial unwrapped(Polynomial form, basic_block block);
  // Takes it that FORM is never negative in BLOCK. Returns false if that cannot be tested or hold.
  bool assume(const Polynomial &form, basic_block block);
  // Returns the test that all assumptions hold, and forgets them.
  tree take_assumptions();

  std::optional<CountedExit> counted_exit(Loop *loop);
  bool is_available(const Polynomial &form) const;
  // These two take an available FORM. The first computes it modulo 2^64.
  tree word_of(const Polynomial &form) const { return evaluate(form, sizetype); }
  tree is_natural(const Polynomial &form) const;

  Values &values() const { return values_; }

private:
  bool is_available(AtomId id) const;
  tree evaluate(const Polynomial &form, tree type) const;
  bool assume(const std::vector<Precondition> &preconditions, basic_block block);
  template <typename Attempt> std::optional<Polynomial> tentatively(Attempt attempt);
  std::optional<Polynomial> without_wrapping(AtomId id, basic_block block);
  std::optional<Polynomial> bound_of(AtomId id, int sign, basic_block block);
  std::optional<Polynomial> last_iteration(Loop *loop, basic_block block);
  std::optional<Polynomial> bound_by(const Fact &fact, AtomId id, int sign, basic_block block);
  std::optional<Polynomial> divided(const Polynomial &form, const mpz_class &divisor, int sign,
                                    basic_block block);

  Values &values_;
  Availability point_;
  std::function<bool(edge)> may_vanish_;
  std::vector<tree> assumptions_;
  int steps_ = 0;
};

} // namespace sidecheck
