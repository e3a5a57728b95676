// SPDX-License-Identifier: GPL-3.0-or-later
#include "dependence/filter.h"

#include "dependence/strides.h"

#include <algorithm>
#include <utility>

namespace sidecheck::dependence {

namespace {

bool has_one_direction(const Interval &distance) {
  return !distance.contains(0) || distance.is_point();
}

class Filter {
public:
  explicit Filter(Pair &pair) : pair_(pair) { result_.distances.resize(pair.shared_loops); }

  Filtered run() {
    bound_counters();
    if (!result_.independent)
      result_.strides_split = split_constant_strides(pair_);
    for (const Row &row : pair_.dimensions)
      if (!result_.independent)
        test(row);
    for (unsigned loop = 0; loop < pair_.shared_loops; ++loop)
      narrow(result_.distances[loop], evaluate(pair_.distance(loop), pair_.box));
    result_.precise = all_understood_ &&
                      (all_measured_ || std::all_of(result_.distances.begin(),
                                                    result_.distances.end(), has_one_direction));
    return std::move(result_);
  }

private:
  void used(Test test) { result_.dearest = std::max(result_.dearest, test); }

  bool narrow(Interval &interval, const Interval &limit) {
    const bool shrank = interval.intersect(limit);
    result_.independent = result_.independent || interval.is_empty();
    return shrank;
  }

  // From j < i and i < 100, the box learns that j < 99.
  void bound_counters() {
    result_.independent = std::any_of(pair_.box.begin(), pair_.box.end(),
                                      [](const Interval &range) { return range.is_empty(); });
    for (const Row &row : pair_.domain) {
      if (row.sum.empty() && !row.range.contains(0))
        result_.independent = true;
      for (const Entry &entry : row.sum)
        if (pair_.is_counter(entry.variable))
          narrow(pair_.box[entry.variable], row.allowed(entry, pair_.box));
    }
  }

  // ROW is normalised, and counters come first in it.
  void test(const Row &row) {
    const size_t counters = std::count_if(row.sum.begin(), row.sum.end(), [&](const Entry &entry) {
      return pair_.is_counter(entry.variable);
    });
    bool understood = counters == row.sum.size();
    if (counters == 0) {
      Interval range = row.range;
      narrow(range, evaluate(row.sum, pair_.box));
    } else if (row.range.is_empty()) {
      used(Test::gcd);
      result_.independent = true;
    } else if (counters == 1) {
      used(Test::weak_zero_siv);
      narrow(pair_.box[row.sum.front().variable], row.allowed(row.sum.front(), pair_.box));
      all_measured_ = false;
    } else if (counters == 2 && holds_distance(row, row.sum.front().variable)) {
      used(Test::strong_siv);
      narrow_distances(row);
    } else {
      understood = apply_triangular_rule(row) && understood;
      all_measured_ = false;
    }
    all_understood_ = all_understood_ && understood;
  }

  // Whether the two counters of LOOP occur in ROW only as a multiple of their difference.
  bool holds_distance(const Row &row, unsigned loop) const {
    if (loop >= pair_.shared_loops)
      return false;
    const Integer *source = coefficient_of(row.sum, Pair::source_counter(loop));
    const Integer *sink = coefficient_of(row.sum, pair_.sink_counter(loop));
    return source && sink && *source == -*sink;
  }

  // Solves ROW for each distance in it, with its other terms anywhere in the box.
  bool narrow_distances(const Row &row) {
    bool shrank = false;
    for (unsigned loop = 0; loop < pair_.shared_loops; ++loop) {
      if (!holds_distance(row, loop))
        continue;
      const Integer &factor = *coefficient_of(row.sum, pair_.sink_counter(loop));
      Interval range = row.range;
      range.add(-1, evaluate(omega::combine(1, row.sum, -factor, pair_.distance(loop)), pair_.box));
      shrank = narrow(result_.distances[loop], range.divided_by(factor)) || shrank;
    }
    return shrank;
  }

  // Where an inner index starts past an outer one, a[i + 1 + j] meets a[i'] only if i' - i >= 1,
  // since j >= 0.  Where it stops short, a[j] meets a[i'] only if i' - i <= -1: that shows once the
  // bound j <= i - 1 is put in for j.
  bool apply_triangular_rule(const Row &row) {
    bool shrank = narrow_distances(row);
    for (const Row &bound : pair_.domain) {
      const auto innermost =
          std::find_if(bound.sum.rbegin(), bound.sum.rend(),
                       [&](const Entry &entry) { return pair_.is_counter(entry.variable); });
      if (innermost != bound.sum.rend() && innermost != bound.sum.rend() - 1 &&
          coefficient_of(row.sum, innermost->variable))
        shrank = narrow_distances(cancel(row, bound, innermost->variable)) || shrank;
    }
    if (shrank)
      used(Test::triangular);
    return shrank;
  }

  Pair &pair_;
  Filtered result_;
  bool all_understood_ = true;
  bool all_measured_ = true;
};

} // namespace

Filtered filter(Pair &pair) {
  return Filter(pair).run();
}

} // namespace sidecheck::dependence
