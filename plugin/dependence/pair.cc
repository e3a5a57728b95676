// SPDX-License-Identifier: GPL-3.0-or-later
#include "dependence/pair.h"

#include <algorithm>
#include <utility>

namespace sidecheck::dependence {

namespace {

// The caller's number for a variable, and the pair's.
using Numbering = std::vector<std::pair<unsigned, unsigned>>;

// Translates the forms of one access into the variables of a pair.
class Reader {
public:
  Reader(const Access &access, unsigned first_counter, Numbering &symbols, Pair &pair)
      : access_(access), first_counter_(first_counter), symbols_(symbols), pair_(pair) {}

  void read_domain() {
    for (const Form &form : access_.domain) {
      const Interval range{-Integer(form.constant), std::nullopt};
      if (form.terms.size() == 1 && form.terms.front().coefficient != 0) {
        const unsigned bounded = variable(form.terms.front().variable);
        pair_.box[bounded].intersect(range.divided_by(Integer(form.terms.front().coefficient)));
      } else {
        pair_.domain.push_back({sum(form), range});
      }
    }
  }

  Sum sum(const Form &form) {
    std::vector<Entry> entries;
    entries.reserve(form.terms.size());
    for (const omega::Term &term : form.terms)
      entries.push_back({variable(term.variable), Integer(term.coefficient)});
    return omega::make_sum(std::move(entries));
  }

  void add_to(Polynomial &polynomial, int sign, const Subscript &subscript) {
    add_to(polynomial, sign, {}, subscript.affine);
    for (const Product &product : subscript.products) {
      std::vector<unsigned> stride;
      for (const unsigned symbol : product.stride)
        stride.push_back(variable(symbol));
      add_to(polynomial, sign, stride, product.index);
    }
  }

private:
  void add_to(Polynomial &polynomial, int sign, const std::vector<unsigned> &stride,
              const Form &index) {
    const auto add = [&](std::vector<unsigned> factors, const Integer &amount) {
      std::sort(factors.begin(), factors.end());
      Integer &coefficient = polynomial[factors];
      coefficient = coefficient + amount * sign;
      if (coefficient == 0)
        polynomial.erase(factors);
    };
    add(stride, Integer(index.constant));
    for (const Entry &entry : sum(index)) {
      std::vector<unsigned> factors = stride;
      factors.push_back(entry.variable);
      add(std::move(factors), entry.coefficient);
    }
  }

  unsigned variable(unsigned given) {
    const auto &counters = access_.counters;
    const auto counter = std::find(counters.begin(), counters.end(), given);
    if (counter != counters.end())
      return first_counter_ + (counter - counters.begin());
    const auto &locals = access_.locals;
    const bool is_local = std::find(locals.begin(), locals.end(), given) != locals.end();
    Numbering &numbering = is_local ? locals_ : symbols_;
    for (const auto &[theirs, ours] : numbering)
      if (theirs == given)
        return ours;
    return numbering.emplace_back(given, pair_.add_variable()).second;
  }

  const Access &access_;
  unsigned first_counter_;
  Numbering locals_;
  Numbering &symbols_;
  Pair &pair_;
};

// The values of the source's last subscript minus the sink's at which they overlap.
Interval overlap(const Access &source, const Access &sink) {
  Interval range;
  if (source.size != 0)
    range.low = 1 - Integer(mpz_class(source.size));
  if (sink.size != 0)
    range.high = Integer(mpz_class(sink.size)) - 1;
  return range;
}

unsigned common_prefix(const std::vector<unsigned> &a, const std::vector<unsigned> &b) {
  return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
}

} // namespace

Pair::Pair(const Access &source, const Access &sink)
    : source_depth(source.counters.size()), counters(source_depth + sink.counters.size()),
      shared_loops(common_prefix(source.counters, sink.counters)),
      source_is_first(source.position < sink.position), box(counters, {0, std::nullopt}) {
  Numbering symbols;
  domain.reserve(source.domain.size() + sink.domain.size());
  dimensions.reserve(source.subscripts.size());
  Reader from(source, source_counter(0), symbols, *this);
  Reader to(sink, sink_counter(0), symbols, *this);
  from.read_domain();
  to.read_domain();

  if (source.subscripts.size() != sink.subscripts.size()) {
    exact = false;
    return;
  }
  for (size_t i = 0; i < source.subscripts.size(); ++i) {
    const Subscript &first = source.subscripts[i];
    const Subscript &second = sink.subscripts[i];
    Interval range = i + 1 == source.subscripts.size() ? overlap(source, sink) : Interval::point(0);
    if (first.products.empty() && second.products.empty()) {
      range.shift(Integer(second.affine.constant) - Integer(first.affine.constant));
      const Sum minuend = from.sum(first.affine);
      dimensions.push_back({omega::combine(1, minuend, -1, to.sum(second.affine)), range});
    } else {
      Polynomial difference;
      from.add_to(difference, 1, first);
      to.add_to(difference, -1, second);
      strided_dimensions.push_back({std::move(difference), range});
    }
  }
}

unsigned Pair::add_variable() {
  box.emplace_back();
  return box.size() - 1;
}

omega::System Pair::domain_system() const {
  omega::System system(box.size());
  for (unsigned variable = 0; variable < box.size(); ++variable)
    system.add(Row{{{variable, 1}}, box[variable]});
  for (const Row &row : domain)
    system.add(row);
  return system;
}

} // namespace sidecheck::dependence
