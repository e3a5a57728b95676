// SPDX-License-Identifier: GPL-3.0-or-later
// Keeps a problem normalised, and removes variables from it: by an equality where there is one, and
// otherwise by pairing each lower bound with each upper bound.
#include "omega/problem.h"

#include <algorithm>
#include <utility>

namespace sidecheck::omega {

namespace {

// Looking at a row or a variable is this much cheaper than deriving a term.
constexpr unsigned long looks_per_step = 8;

// One side of a row, as a bound on a variable: sign * sum >= least.
struct Side {
  const Sum *sum;
  int sign;
  Integer least;
  Integer weight; // The magnitude of the variable's coefficient.
};

// The lower bounds on VARIABLE in ROWS if DIRECTION is 1, the upper bounds if it is -1.
std::vector<Side> sides_of(const std::vector<Row> &rows, unsigned variable, int direction) {
  std::vector<Side> sides;
  for (const Row &row : rows) {
    const Integer *coefficient = coefficient_of(row.sum, variable);
    if (!coefficient)
      continue;
    const int sign = coefficient->sign() * direction;
    if (const auto &end = sign > 0 ? row.range.low : row.range.high)
      sides.push_back({&row.sum, sign, *end * sign, abs(*coefficient)});
  }
  return sides;
}

// Moves the range of STEP's variable among its rows, so that it is treated as any other.
void list_range_as_row(Step &step) {
  if (!step.range.is_everything())
    step.rows.push_back({{{step.variable, 1}}, std::exchange(step.range, {})});
}

} // namespace

bool Step::extend(Point &point) const {
  if (!shift.empty()) {
    point[variable] = point[variable] + evaluate(shift, point);
    return true;
  }
  point[variable] = 0;
  Interval allowed = range;
  for (const Row &row : rows) {
    Interval term = row.range;
    term.shift(-evaluate(row.sum, point));
    allowed.intersect(term.divided_by(*coefficient_of(row.sum, variable)));
  }
  if (allowed.is_empty())
    return false;
  point[variable] = allowed.nearest_zero();
  return true;
}

Problem::Problem(unsigned variables, std::optional<unsigned> kept, Budget &budget)
    : box_(variables), kept_(kept), budget_(&budget) {
  charge(1 + variables / looks_per_step);
}

void Problem::charge(unsigned long steps) {
  if (steps > budget_->remaining() && state_ == State::open)
    state_ = State::abandoned;
  budget_->spend(steps);
}

bool Problem::affords(const Integer &derivations) const {
  return derivations.to_mpz() <= budget_->remaining();
}

Problem Problem::branch() const {
  Problem copy = *this;
  copy.charge(1 + rows_.size() + box_.size() / looks_per_step);
  return copy;
}

void Problem::restrict(unsigned variable, const Interval &range) {
  if (state_ != State::open || !box_[variable].intersect(range))
    return;
  box_shrank_ = true;
  if (box_[variable].is_empty())
    state_ = State::contradictory;
}

void Problem::add(Row row) {
  unsigned long cost = 1 + rows_.size() / looks_per_step;
  for (const Entry &entry : row.sum)
    cost += 1 + entry.coefficient.heap_words() * looks_per_step;
  charge(cost);
  if (state_ != State::open)
    return;

  fold_fixed_variables(row);
  row.normalise();
  if (row.sum.size() == 1) {
    restrict(row.sum.front().variable, row.range);
    return;
  }
  if (!trim_to_box(row))
    return;
  const auto parallel = std::find_if(rows_.begin(), rows_.end(),
                                     [&](const Row &other) { return other.sum == row.sum; });
  if (parallel == rows_.end())
    rows_.push_back(std::move(row));
  else if (parallel->range.intersect(row.range) && parallel->range.is_empty())
    state_ = State::contradictory;
}

void Problem::fold_fixed_variables(Row &row) const {
  const auto fold = [&](const Entry &entry) {
    const Interval &range = box_[entry.variable];
    if (range.is_point())
      row.range.add(-entry.coefficient, range);
    return range.is_point();
  };
  row.sum.erase(std::remove_if(row.sum.begin(), row.sum.end(), fold), row.sum.end());
}

// Drops the sides of ROW that the box implies, and returns whether any is left.
bool Problem::trim_to_box(Row &row) {
  const Interval reach = evaluate(row.sum, box_);
  Interval &range = row.range;
  if (range.is_empty() || (range.low && reach.high && *reach.high < *range.low) ||
      (range.high && reach.low && *range.high < *reach.low)) {
    state_ = State::contradictory;
    return false;
  }
  if (range.is_point())
    return !row.sum.empty();
  if (range.low && reach.low && *range.low <= *reach.low)
    range.low.reset();
  if (range.high && reach.high && *reach.high <= *range.high)
    range.high.reset();
  return !range.is_everything();
}

template <typename Predicate> std::vector<Row> Problem::extract_if(Predicate predicate) {
  std::vector<Row> extracted;
  for (size_t i = rows_.size(); i-- > 0;)
    if (predicate(rows_[i])) {
      extracted.push_back(std::move(rows_[i]));
      if (i + 1 != rows_.size())
        rows_[i] = std::move(rows_.back());
      rows_.pop_back();
    }
  return extracted;
}

// Removes every constraint on VARIABLE.
Step Problem::extract(unsigned variable) {
  return {variable,
          extract_if([&](const Row &row) { return coefficient_of(row.sum, variable) != nullptr; }),
          std::exchange(box_[variable], {}),
          {}};
}

void Problem::revisit_rows() {
  box_shrank_ = false;
  charge(rows_.size());
  const auto is_fixed = [&](const Entry &entry) { return box_[entry.variable].is_point(); };
  const auto is_stale = [&](Row &row) {
    return state_ == State::open &&
           (std::any_of(row.sum.begin(), row.sum.end(), is_fixed) || !trim_to_box(row));
  };
  for (Row &row : extract_if(is_stale))
    add(std::move(row));
}

// Bounds each variable by the rows it is in.  This fixes many a quotient or count of wrap-arounds,
// whose huge coefficient would otherwise call for as many splinters.
void Problem::tighten_box() {
  constexpr int rounds = 2; // A cycle of rows can shrink a range by one for ever.
  for (int round = 0; round < rounds; ++round)
    for (const Row &row : rows_) {
      charge(row.sum.size() * (1 + row.sum.size() / looks_per_step));
      for (const Entry &entry : row.sum)
        if (state_ == State::open && is_free(entry.variable))
          restrict(entry.variable, row.allowed(entry, box_));
    }
}

std::optional<unsigned> Problem::reduce(std::vector<Step> &trail) {
  bool tightened = false;
  while (state_ == State::open) {
    charge(1 + (rows_.size() + box_.size()) / looks_per_step);
    if (box_shrank_) {
      revisit_rows();
    } else if (const auto equality = best_equality(); equality != rows_.end()) {
      eliminate_equality(equality, trail);
      tightened = false;
    } else if (const std::optional<unsigned> variable = best_exact_variable()) {
      trail.push_back(eliminate(*variable, Shadow::real));
      tightened = false;
    } else if (!tightened) {
      tighten_box();
      tightened = true;
    } else {
      charge(rows_.size() * (1 + box_.size() / looks_per_step));
      return state_ == State::open ? best_inexact_variable() : std::nullopt;
    }
  }
  return std::nullopt;
}

// The free variable of ROW with the least coefficient, or null.
const Entry *Problem::pivot_of(const Row &row) const {
  const Entry *pivot = nullptr;
  for (const Entry &entry : row.sum)
    if (is_free(entry.variable) && (!pivot || abs(entry.coefficient) < abs(pivot->coefficient)))
      pivot = &entry;
  return pivot;
}

// The equality with the least pivot, or the end of the rows.
std::vector<Row>::iterator Problem::best_equality() {
  auto best = rows_.end();
  Integer least;
  for (auto row = rows_.begin(); row != rows_.end() && least != 1; ++row) {
    const Entry *pivot = row->range.is_point() ? pivot_of(*row) : nullptr;
    if (pivot && (best == rows_.end() || abs(pivot->coefficient) < least)) {
      best = row;
      least = abs(pivot->coefficient);
    }
  }
  return best;
}

// 1. Run Euclid's algorithm on the free coefficients, until one is a unit or stands alone.
// 2. Cancel that variable from every other row.
// If its coefficient is no unit, the kept variable's stride is lost, as a real shadow allows.
void Problem::eliminate_equality(std::vector<Row>::iterator position, std::vector<Step> &trail) {
  Row equality{std::move(position->sum), Interval::point(*position->range.low)};
  rows_.erase(position);

  // Step 1.
  const auto is_free_entry = [&](const Entry &entry) { return is_free(entry.variable); };
  Entry pivot = *pivot_of(equality);
  while (!pivot.coefficient.is_unit() &&
         std::count_if(equality.sum.begin(), equality.sum.end(), is_free_entry) > 1) {
    trail.push_back(change_variable(equality, pivot));
    if (state_ != State::open)
      return;
    pivot = *pivot_of(equality);
  }

  // Step 2.
  Step step = extract(pivot.variable);
  list_range_as_row(step);
  for (const Row &row : step.rows)
    add(cancel(row, equality, pivot.variable));

  step.rows.clear();
  step.rows.push_back(std::move(equality));
  trail.push_back(std::move(step));
}

// With a*x + b*y in EQUALITY and x the pivot, replaces x by x - round(b/a)*y everywhere, and so for
// each free y.  That maps integer points one to one, and leaves y a coefficient of at most |a|/2.
Step Problem::change_variable(Row &equality, const Entry &pivot) {
  Sum shift;
  for (const Entry &entry : equality.sum)
    if (entry.variable != pivot.variable && is_free(entry.variable))
      shift.push_back({entry.variable, -floor_div(entry.coefficient * 2 + pivot.coefficient,
                                                  pivot.coefficient * 2)});
  charge(equality.sum.size());
  equality.sum = combine(1, equality.sum, pivot.coefficient, shift);

  Step old = extract(pivot.variable);
  list_range_as_row(old);
  for (const Row &row : old.rows)
    add({combine(1, row.sum, *coefficient_of(row.sum, pivot.variable), shift), row.range});
  return {pivot.variable, {}, {}, std::move(shift)};
}

// From a*x >= L and b*x <= U follows a*U - b*L >= 0: the real shadow.  An integer x is sure to fit
// between them once a*U - b*L >= (a - 1)*(b - 1): the dark shadow.
Step Problem::eliminate(unsigned variable, Shadow shadow) {
  Step step = extract(variable);
  list_range_as_row(step);
  const std::vector<Side> lowers = sides_of(step.rows, variable, 1);
  const std::vector<Side> uppers = sides_of(step.rows, variable, -1);
  if (lowers.size() * uppers.size() > budget_->remaining() && state_ == State::open)
    state_ = State::abandoned;
  for (const Side &lower : lowers)
    for (const Side &upper : uppers) {
      if (state_ != State::open)
        return step;
      if (lower.sum == upper.sum && shadow == Shadow::real)
        continue; // It says only that the row's range is not empty.
      Integer least = upper.weight * lower.least + lower.weight * upper.least;
      if (shadow == Shadow::dark)
        least = least + (lower.weight - 1) * (upper.weight - 1);
      add({combine(upper.weight * lower.sign, *lower.sum, lower.weight * upper.sign, *upper.sum),
           {std::move(least), std::nullopt}});
    }
  return step;
}

// The two shadows agree if one coefficient of every pair is a unit.  The two sides of one row are
// harmless too if its range always holds a multiple of the coefficient, as a division's does.
std::optional<unsigned> Problem::best_exact_variable() const {
  struct Tally {
    long lowers = 0, uppers = 0;
    long steep_lowers = 0, steep_uppers = 0, harmless_pairs = 0;
  };
  std::vector<Tally> tallies(box_.size());
  for (const Row &row : rows_)
    for (const auto &[variable, coefficient] : row.sum) {
      Tally &tally = tallies[variable];
      const bool rising = coefficient.sign() > 0;
      const long lower = (rising ? row.range.low : row.range.high) ? 1 : 0;
      const long upper = (rising ? row.range.high : row.range.low) ? 1 : 0;
      tally.lowers += lower;
      tally.uppers += upper;
      if (coefficient.is_unit())
        continue;
      tally.steep_lowers += lower;
      tally.steep_uppers += upper;
      if (lower + upper == 2 && *row.range.high - *row.range.low + 1 >= abs(coefficient))
        ++tally.harmless_pairs;
    }

  std::optional<unsigned> best;
  long least_growth = 0;
  for (unsigned variable = 0; variable < box_.size(); ++variable) {
    const Tally &tally = tallies[variable];
    if (tally.lowers + tally.uppers == 0 || !is_free(variable) ||
        tally.steep_lowers * tally.steep_uppers > tally.harmless_pairs)
      continue;
    const long growth = tally.lowers * tally.uppers + (box_[variable].low ? tally.uppers : 0) +
                        (box_[variable].high ? tally.lowers : 0) - tally.lowers - tally.uppers;
    if (!best || growth < least_growth) {
      best = variable;
      least_growth = growth;
    }
  }
  return best;
}

// The variable with the fewest splinters.
std::optional<unsigned> Problem::best_inexact_variable() const {
  std::optional<unsigned> best;
  Integer fewest;
  for (unsigned variable = 0; variable < box_.size(); ++variable) {
    const auto mentions = [&](const Row &row) { return coefficient_of(row.sum, variable); };
    if (!is_free(variable) || std::none_of(rows_.begin(), rows_.end(), mentions))
      continue;
    Integer count = std::min(splinters(variable, 1).count, splinters(variable, -1).count);
    if (!best || count < fewest) {
      best = variable;
      fewest = std::move(count);
    }
  }
  return best;
}

// A solution outside the dark shadow lies close to some lower bound a*x >= L: with m the greatest
// coefficient of an upper bound, a*x - L <= (m*a - m - a)/m.  SIDE -1 swaps lower and upper.
Cases Problem::splinters(unsigned variable, int side) const {
  Integer steepest = 1;
  for (const Side &opposite : sides_of(rows_, variable, -side))
    steepest = std::max(steepest, opposite.weight);
  Cases cases;
  for (const Side &bound : sides_of(rows_, variable, side)) {
    const Integer depth = floor_div(steepest * bound.weight - steepest - bound.weight, steepest);
    if (depth.sign() < 0)
      continue;
    cases.rows.push_back(
        {*bound.sum, Interval{bound.least, bound.least + depth}.times(bound.sign)});
    cases.count = cases.count + depth + 1;
  }
  return cases;
}

std::optional<Cases> Problem::cases(unsigned variable) const {
  Cases best = splinters(variable, 1);
  if (Cases other = splinters(variable, -1); other.count < best.count)
    best = std::move(other);

  // Trying every value of a narrow row or variable may be cheaper still.
  const auto consider = [&](const Sum &sum, const Interval &range) {
    if (range.low && range.high && *range.high - *range.low < best.count)
      best = {{{sum, range}}, *range.high - *range.low + 1, true};
  };
  for (const Row &row : rows_) {
    if (pivot_of(row))
      consider(row.sum, row.range);
    for (const Entry &entry : row.sum)
      if (is_free(entry.variable))
        consider({{entry.variable, 1}}, box_[entry.variable]);
  }
  if (!affords(best.count * long(1 + rows_.size())))
    return std::nullopt;
  return best;
}

} // namespace sidecheck::omega
