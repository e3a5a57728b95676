// SPDX-License-Identifier: GPL-3.0-or-later
#include "dependence/strides.h"

#include <algorithm>
#include <set>
#include <utility>

namespace sidecheck::dependence {

namespace {

bool misses_box(Row row, const omega::Box &box) {
  row.range.intersect(evaluate(row.sum, box));
  return row.range.is_empty();
}

// Whether ROW is at odds with the box, alone or with the help of one row of the domain.
bool is_plainly_impossible(const Row &row, const Pair &pair) {
  for (const Row &known : pair.domain)
    for (const Entry &entry : known.sum)
      if (coefficient_of(row.sum, entry.variable) &&
          misses_box(cancel(row, known, entry.variable), pair.box))
        return true;
  return misses_box(row, pair.box);
}

// A dimension as SYMBOL * (scale * outer + offset) + inner, with INNER affine.
struct Division {
  unsigned symbol;
  Integer scale, offset;
  Polynomial outer;
  Row inner; // With the dimension's range, less its constant.
};

std::optional<Division> divide(const StridedDimension &dimension, unsigned symbol) {
  Division division{symbol, 0, 0, {}, {{}, dimension.range}};
  for (auto [key, coefficient] : dimension.value) {
    std::vector<unsigned> factors = key;
    const auto found = std::find(factors.begin(), factors.end(), symbol);
    if (found == factors.end()) {
      if (factors.size() > 1)
        return std::nullopt;
      if (factors.empty())
        division.inner.range.shift(-coefficient);
      else
        division.inner.sum.push_back({factors.front(), coefficient});
    } else if (factors.size() == 1) {
      division.offset = coefficient;
    } else {
      factors.erase(found);
      division.scale = gcd(division.scale, coefficient);
      division.outer.emplace(std::move(factors), coefficient);
    }
  }
  for (auto &[factors, coefficient] : division.outer)
    coefficient = floor_div(coefficient, division.scale);
  return division;
}

class SymbolicSplitter {
public:
  SymbolicSplitter(Pair &pair, omega::Budget &budget) : pair_(pair), budget_(budget) {}

  Splits run() {
    while (!pair_.strided_dimensions.empty()) {
      const StridedDimension dimension = std::move(pair_.strided_dimensions.back());
      pair_.strided_dimensions.pop_back();
      if (split(dimension, false) || split(dimension, true))
        ++splits_.count;
      else
        linearise(dimension);
    }
    return splits_;
  }

private:
  // In n*j + n - 1 the lone n belongs to the inner dimension, and in n*j + n to the outer: so the
  // offset is shared out in each of the likely ways.
  bool split(const StridedDimension &dimension, bool use_omega) {
    if (!dimension.range.low || !dimension.range.high)
      return false;
    std::set<unsigned> symbols;
    for (const auto &[factors, coefficient] : dimension.value)
      for (const unsigned factor : factors)
        if (factors.size() > 1 && !pair_.is_counter(factor))
          symbols.insert(factor);
    for (const unsigned symbol : symbols)
      if (const std::optional<Division> division = divide(dimension, symbol))
        for (const long adjustment : {0, 1, -1})
          if (split(*division, floor_div(division->offset, division->scale) + adjustment,
                    use_omega))
            return true;
    return false;
  }

  // The dimension is stride * (outer + WHOLE) + inner, for a stride of scale * symbol.  If one
  // stride either way takes every value of inner out of the range, outer + WHOLE must be zero.
  bool split(const Division &division, const Integer &whole, bool use_omega) {
    const auto inner_plus = [&](long strides) {
      Sum sum = division.inner.sum;
      sum.push_back({division.symbol, division.offset + (strides - whole) * division.scale});
      return omega::make_sum(std::move(sum));
    };
    const Interval &range = division.inner.range;
    if (!is_impossible({inner_plus(1), {std::nullopt, range.high}}, use_omega) ||
        !is_impossible({inner_plus(-1), {range.low, std::nullopt}}, use_omega))
      return false;
    pair_.dimensions.push_back({inner_plus(0), range});
    pair_.strided_dimensions.push_back({division.outer, Interval::point(-whole)});
    return true;
  }

  bool is_impossible(Row row, bool use_omega) {
    if (!use_omega)
      return is_plainly_impossible(row, pair_);
    omega::System system = pair_.domain_system();
    system.add(std::move(row));
    const Answer answer = system.satisfiable(budget_);
    splits_.needed_omega = true;
    splits_.gave_up = splits_.gave_up || answer == Answer::gave_up;
    return answer == Answer::no;
  }

  void linearise(const StridedDimension &dimension) {
    Row row{{}, dimension.range};
    for (const auto &[factors, coefficient] : dimension.value) {
      if (factors.empty())
        row.range.shift(-coefficient);
      else
        row.sum.push_back({factors.size() == 1 ? factors[0] : pair_.add_variable(), coefficient});
      pair_.exact = pair_.exact && factors.size() <= 1;
    }
    row.sum = omega::make_sum(std::move(row.sum));
    pair_.dimensions.push_back(std::move(row));
  }

  Pair &pair_;
  omega::Budget &budget_;
  Splits splits_;
};

// Takes the multiples of STRIDE out of ROW as a row of their own, if the box leaves them one value
// at most.
std::optional<Row> take_multiples(Row &row, const Integer &stride, const omega::Box &box) {
  Row outer{{}, row.range};
  Sum inner;
  for (const Entry &entry : row.sum) {
    Integer quotient = floor_div(entry.coefficient, stride);
    if (quotient * stride == entry.coefficient)
      outer.sum.push_back({entry.variable, std::move(quotient)});
    else
      inner.push_back(entry);
  }
  outer.range.add(-1, evaluate(inner, box));
  outer.range = outer.range.divided_by(stride);
  if (inner.empty() || !(outer.range.is_point() || outer.range.is_empty()))
    return std::nullopt;
  row.sum = std::move(inner);
  row.range.shift(-stride * *outer.range.low);
  return outer;
}

std::optional<Row> take_outer_dimension(Row &row, const Pair &pair) {
  for (const Entry &entry : row.sum)
    if (pair.is_counter(entry.variable) && !entry.coefficient.is_unit())
      if (std::optional<Row> outer = take_multiples(row, abs(entry.coefficient), pair.box))
        return outer;
  return std::nullopt;
}

} // namespace

Splits split_symbolic_strides(Pair &pair, omega::Budget &budget) {
  return SymbolicSplitter(pair, budget).run();
}

unsigned split_constant_strides(Pair &pair) {
  unsigned count = 0;
  for (size_t i = 0; i < pair.dimensions.size();) {
    pair.dimensions[i].normalise();
    if (std::optional<Row> outer = take_outer_dimension(pair.dimensions[i], pair)) {
      pair.dimensions.push_back(std::move(*outer));
      ++count;
    } else {
      ++i;
    }
  }
  return count;
}

} // namespace sidecheck::dependence
