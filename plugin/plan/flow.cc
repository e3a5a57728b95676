// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/flow.h"

#include "plan/linear.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

class AccessBuilder {
public:
  explicit AccessBuilder(ScopeAnalysis &analysis) : analysis_(analysis) {}

  dependence::Access of(gimple *statement, bool writes) {
    Values &values = analysis_.values;
    dependence::Access access;
    access.writes = writes;
    access.position = Layout::position(statement);
    for (Loop *nest = gimple_bb(statement)->loop_father; analysis_.scope.spans(nest);
         nest = loop_outer(nest))
      access.counters.insert(access.counters.begin(), variable_of(values.counter(nest)));

    Bytes bytes =
        *bytes_of(writes ? gimple_assign_lhs(statement) : gimple_assign_rhs1(statement), values);
    access.size = bytes.size.get_ui();
    access.subscripts = {subscript_of(bytes.start, access.counters)};
    for (const Fact *fact : analysis_.prover.facts_before(statement))
      if (fact->preconditions.empty())
        access.domain.push_back(linear_.form_of(fact->form));

    for (unsigned variable = 0; variable < linear_.monomials().size(); variable++)
      if (!has(access.counters, variable) && !is_symbol(linear_.monomials()[variable]))
        access.locals.push_back(variable);
    return access;
  }

private:
  unsigned variable_of(AtomId id) { return linear_.variable_of(Monomial(1, id)); }

  bool is_symbol(const Monomial &monomial) {
    return analysis_.values.is_steady(Polynomial::of({monomial, 1}), analysis_.scope.nest());
  }

  // A counter times symbols is a symbolic stride, which the analysis may split off.
  dependence::Subscript subscript_of(const Polynomial &address,
                                     const std::vector<unsigned> &counters) {
    dependence::Subscript subscript;
    Polynomial affine = address;
    for (const Polynomial::Term &term : address.terms())
      for (size_t i = 0; term.monomial.size() > 1 && i < term.monomial.size(); i++) {
        unsigned index = variable_of(term.monomial[i]);
        Monomial stride = Monomial(term.monomial).erase(i, 1);
        if (!has(counters, index) || !is_symbol(stride))
          continue;
        dependence::Product &product = subscript.products.emplace_back();
        product.index = {{{index, term.coefficient}}, 0};
        for (AtomId id : stride)
          product.stride.push_back(variable_of(id));
        affine = affine - Polynomial::of(term);
        break;
      }
    subscript.affine = linear_.form_of(affine);
    return subscript;
  }

  ScopeAnalysis &analysis_;
  Linearizer linear_;
};

} // namespace

std::optional<Bytes> bytes_of(tree reference, Values &values) {
  HOST_WIDE_INT size = int_size_in_bytes(TREE_TYPE(reference));
  if (size <= 0 || contains_bitfld_component_ref_p(reference))
    return std::nullopt;
  auto start = values.address_of(reference);
  if (!start)
    return std::nullopt;
  return Bytes{*start, static_cast<long>(size)};
}

bool share_base(const Bytes &a, const Bytes &b, const Values &values) {
  mpz_class far = power_of_two(TYPE_PRECISION(sizetype) - 8);
  Polynomial distance = a.start - b.start;
  // A counter that moves an address cannot get far before the program faults.
  return std::all_of(distance.terms().begin(), distance.terms().end(), [&](const auto &term) {
    Monomial others;
    for (AtomId id : term.monomial)
      if (values.atom(id).role != Atom::Role::counter)
        others += id;
    Interval range = others.empty() ? Interval{term.coefficient, term.coefficient}
                                    : values.bounds(Polynomial::of({others, term.coefficient}));
    return Interval{-far, far}.contains(range);
  });
}

std::optional<mpz_class> flow_distance(ScopeAnalysis &analysis, gimple *store, gimple *load) {
  AccessBuilder builder(analysis);
  dependence::Access write = builder.of(store, true), read = builder.of(load, false);
  std::optional<mpz_class> least;
  for (const auto &flow : analysis.snapshot.statistics.dependences.flow_into(read, {write}))
    if (mpz_class distance = flow.carrier == 0U ? flow.distance : 0; !least || distance < *least)
      least = distance;
  return least;
}

bool may_overwrite(ScopeAnalysis &analysis, gimple *store, gimple *load) {
  AccessBuilder builder(analysis);
  dependence::Access write = builder.of(store, true), read = builder.of(load, false);
  return analysis.snapshot.statistics.dependences.between(read, write).exists != omega::Answer::no;
}

bool feeds_next_iteration(ScopeAnalysis &analysis, std::initializer_list<gimple *> accesses) {
  AccessBuilder builder(analysis);
  std::vector<dependence::Access> built;
  for (gimple *access : accesses)
    built.push_back(builder.of(access, gimple_store_p(access)));
  dependence::Vector next(built.front().counters.size(), {0, 0});
  next.back() = {1, 1};
  auto vectors = analysis.snapshot.statistics.dependences.of_nest(built).vectors;
  return has(vectors, next);
}

} // namespace sidecheck
