// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/flow.h"

#include "plan/linear.h"
#include "support/containers.h"

namespace sidecheck {
namespace {

class AccessBuilder {
public:
  // The accesses lie in NESTS, or outside all loops. Only the loops within those have counters.
  AccessBuilder(Values &values, Prover &prover, std::vector<Loop *> nests, bool trusts_checks)
      : values_(values), prover_(prover), nests_(std::move(nests)), trusts_checks_(trusts_checks) {}
  explicit AccessBuilder(ScopeAnalysis &analysis)
      : AccessBuilder(analysis.values, analysis.prover, {analysis.scope.nest()}, true) {
    spans_nests_ = analysis.scope.extent() == Extent::nest;
  }

  dependence::Access of(gimple *statement, bool writes) {
    dependence::Access access;
    access.writes = writes;
    access.position = Layout::position(statement);
    for (Loop *nest = gimple_bb(statement)->loop_father; is_spanned(nest); nest = loop_outer(nest))
      access.counters.insert(access.counters.begin(), variable_of(values_.counter(nest)));

    Bytes bytes =
        *bytes_of(writes ? gimple_assign_lhs(statement) : gimple_assign_rhs1(statement), values_);
    access.size = bytes.size.get_ui();
    access.subscripts = {subscript_of(bytes.start, access.counters)};
    for (const Fact *fact : prover_.facts_before(statement))
      if (fact->preconditions.empty() && (trusts_checks_ || !fact->is_from_check))
        access.domain.push_back(linear_.form_of(fact->form));

    for (unsigned variable = 0; variable < linear_.monomials().size(); variable++)
      if (!has(access.counters, variable) && !is_symbol(linear_.monomials()[variable]))
        access.locals.push_back(variable);
    return access;
  }

private:
  unsigned variable_of(AtomId id) { return linear_.variable_of(Monomial(1, id)); }

  bool is_spanned(const Loop *loop) const {
    return std::any_of(nests_.begin(), nests_.end(), [&](const Loop *nest) {
      return loop == nest ? spans_nests_ : flow_loop_nested_p(nest, loop);
    });
  }

  bool is_symbol(const Monomial &monomial) {
    return std::all_of(nests_.begin(), nests_.end(), [&](Loop *nest) {
      return values_.is_steady(Polynomial::of({monomial, 1}), nest);
    });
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

  Values &values_;
  Prover &prover_;
  std::vector<Loop *> nests_;
  bool trusts_checks_, spans_nests_ = true;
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

FunctionFlow::FunctionFlow(const Layout &layout,
                           const std::unordered_map<const gimple *, Check> &checks)
    : values_(layout), prover_(values_, checks, statistics_.proofs) {
  basic_block block;
  FOR_EACH_BB_FN (block, cfun)
    is_reducible_ &= !(block->flags & BB_IRREDUCIBLE_LOOP);
}

bool FunctionFlow::may_depend(gimple *source, gimple *sink) {
  std::vector<Bytes> touched;
  std::vector<Loop *> nests;
  for (gimple *access : {source, sink}) {
    // A copy of a structure is both a load and a store.
    if (!is_reducible_ || !gimple_assign_single_p(access) || gimple_clobber_p(access) ||
        gimple_store_p(access) == gimple_assign_load_p(access))
      return true;
    std::optional<Bytes> bytes =
        bytes_of(gimple_op(access, gimple_store_p(access) ? 0 : 1), values_);
    if (!bytes)
      return true;
    touched.push_back(*bytes);
    if (Loop *loop = gimple_bb(access)->loop_father; loop_outer(loop))
      nests.push_back(superloop_at_depth(loop, 1));
  }
  if (!share_base(touched[0], touched[1], values_))
    return true;
  AccessBuilder builder(values_, prover_, nests, false);
  dependence::Access first = builder.of(source, gimple_store_p(source));
  dependence::Access second = builder.of(sink, gimple_store_p(sink));
  return statistics_.dependences.between(first, second).exists != omega::Answer::no;
}

} // namespace sidecheck
