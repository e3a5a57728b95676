// SPDX-License-Identifier: GPL-3.0-or-later
// Turns integers and pointers into polynomials over atoms, by forward and induction-variable
// substitution.
//
// Machine arithmetic wraps. Sums, products and truncations keep a value congruent to a polynomial
// modulo 2^precision, whatever wraps on the way. Only a comparison, an extension or a division
// needs the value itself. Where that is not plainly the polynomial, it is an atom, with facts that
// tie the two together provided that the polynomial is in the type's range.
#pragma once

#include "model/cfg/layout.h"
#include "model/memory/scope.h"
#include "model/values/polynomial.h"
#include "support/gcc.h"

namespace sidecheck {

// Something to be shown before a fact may be used.
struct Precondition {
  Polynomial form;             // Is not negative, or else a multiple of the modulus.
  basic_block where = nullptr; // Null: where the fact is used.
  mpz_class modulus = 0;
};

struct Fact {
  enum class Quality {
    sharp,
    second, // Another fact says the same more sharply, if its preconditions hold.
    loose,  // A guard that rests on it may well fail in a correct program.
  };

  Polynomial form; // Is not negative.
  std::vector<Precondition> preconditions = {};
  Quality quality = Quality::sharp;
  bool is_from_check = false;
};

// One of the things that an atom may be.
struct Case {
  Polynomial value;
  std::vector<Fact> facts = {};
  edge incoming = nullptr; // For a PHI: what holds on this edge holds too.
};

// A scanned load yields no more than MAGNITUDE, and no less than minus DEFICIT. The deficit is zero
// if no datum is negative, and otherwise the magnitude.
struct Extremes {
  AtomId magnitude, deficit;
};

struct Atom {
  enum class Role {
    value,    // Of an expression.
    counter,  // How many iterations a loop has completed.
    tally,    // How often an edge was taken, or what varying steps added up to, in those.
    quotient, // The floor of a division, which only a guard computes.
    extreme,  // What a guard finds by scanning the data that a load will read.
  };

  Role role = Role::value;
  tree expression = NULL_TREE;
  Loop *counted = nullptr;
  Interval range;
  Interval step;                       // Of a counter or tally, per iteration.
  std::optional<Polynomial> unwrapped; // What a value is congruent to.
  std::list<Fact> facts;               // True wherever the atom has a value.
  std::vector<Case> cases;
  Polynomial dividend, divisor;
  std::optional<Extremes> extremes;
  std::vector<tree> addends; // Of a tally of data: an iteration adds or subtracts each, or not.
  unsigned depth = 0;        // Of the loop in which it changes.
};

// Larger than any count that a program reaches.
const mpz_class &unbounded();

// Whether values of TYPE have polynomials.
bool is_modelled(tree type);
Interval range_of_type(tree type);
// As GCC has recorded it.
Interval range_of_value(tree value);

class Values {
public:
  // With a SCOPE, the variables of the loops that it does not span are atoms, so that a guard can
  // name them.
  explicit Values(const Layout &layout, Scope *scope = nullptr) : layout_(layout), scope_(scope) {}

  // Exactly what VALUE is: a GIMPLE value or GENERIC arithmetic on them, of a modelled type.
  const Polynomial &value(tree value) { return entry(value).value; }
  // The same, modulo 2^precision.
  const Polynomial &congruent(tree value) { return entry(value).congruent; }
  // Congruent to the address of a memory reference's first byte.
  std::optional<Polynomial> address_of(tree reference, bool is_taken = false);

  struct Operation {
    tree_code code;
    tree first, second, third;
    bool is_exact = false; // Its result is in range wherever it has one.
  };
  // What DEFINITION computes from other values. Nothing for a PHI, a load or an ordinary call.
  // ACROSS is a loop in all of whose iterations the answer must hold.
  std::optional<Operation> operation_of(gimple *definition, const Loop *across = nullptr) const;
  // VALUE, or what was last stored to CELL if VALUE is loaded from there or is a state of memory.
  // See Scope::content_of.
  tree forwarded(tree value, const Cell &cell);
  // Whether control may reach a PHI by WAY; with ACROSS, in any iteration of that loop.
  bool may_take(edge way, const Loop *across = nullptr) const;

  const Atom &atom(AtomId id) const { return atoms_[id]; }
  AtomId counter(Loop *nest);
  // A fresh atom that stands for nothing in the program.
  AtomId unknown();
  // FORM, with nothing known of the values that NEST computes. A loop's step is part of its
  // variable from the first iteration on, before the checks in front of the step have been passed.
  Polynomial unassuming(const Polynomial &form, const Loop *nest);
  // Says that the loop is a strip, short enough for sums of data to be bounded, and that a guard
  // can scan what it reads. Call these two before any question.
  void assume_strip() { is_strip_ = true; }
  // LOADS are of one type, and share a scan.
  Extremes assume_scanned(const std::vector<gimple *> &loads);
  // Says that NEST runs at most TRIPS times.
  void assume_trips(Loop *nest, long trips);
  bool is_strip() const { return is_strip_; }
  // A bound on FORM and its negation, in counters, extremes and what IS_AVAILABLE accepts.
  std::optional<Polynomial> magnitude(const Polynomial &form,
                                      const std::function<bool(AtomId)> &is_available,
                                      unsigned depth = 0);
  // DIVIDEND must be within +-2^62, and DIVISOR positive, whenever it is computed.
  AtomId quotient(const Polynomial &dividend, const Polynomial &divisor);

  Interval bounds(const Polynomial &form) const;
  // Whether VALUE or FORM is the same throughout each run of NEST, with no run-time test.
  bool is_steady(tree value, Loop *nest);
  bool is_steady(const Polynomial &form, Loop *nest);

private:
  struct Entry {
    Polynomial value, congruent;
    // No less than `congruent`, and simpler: a widened `int` is small, whatever its polynomial.
    std::optional<Polynomial> ceiling = {};
  };

  static constexpr unsigned max_depth = 48;

  static bool is_manageable(const Polynomial &form);
  bool may_assume(const Loop *across) const;
  const Entry &entry(tree value);
  Entry compute(tree value);
  std::optional<Entry> compute_arithmetic(tree result, const Operation &operation);
  Entry opaque(tree result, Atom atom = {});
  std::optional<Polynomial> ceiling_of(const Operation &operation);
  Entry wrapping(tree result, const Polynomial &form, std::optional<Polynomial> ceiling = {});
  AtomId add(Atom atom);

  // In phis.cc.
  // With a CELL, the PHI is virtual and the result is what that cell holds.
  Entry compute_phi(tree result, gphi *phi, const Cell *cell = nullptr);
  Entry compute_induction(tree result, gphi *phi, const Cell *cell);
  const Entry &argument(gphi *phi, edge way, const Cell *cell);
  const Entry &content(const Cell &cell, tree state);
  Entry compute_flag(tree result, gphi *phi, const Cell &cell);
  Entry compute_remembered(tree result, gphi *phi);
  AtomId tally(Loop *nest, const Interval &step);
  AtomId tally(edge incoming);

  // In operations.cc: the facts and cases of the operations that polynomials cannot express.
  Atom describe(const Operation &operation);

  // In magnitudes.cc.
  std::optional<Polynomial> magnitude(AtomId id, const std::function<bool(AtomId)> &is_available,
                                      unsigned depth);

  const Layout &layout_;
  Scope *scope_;
  std::deque<Atom> atoms_;
  std::unordered_map<tree, Entry> entries_;
  std::map<std::pair<tree, tree>, tree> conversions_;       // By type and operand.
  std::map<std::pair<const Cell *, tree>, Entry> contents_; // By state of memory.
  std::unordered_map<tree, AtomId> declarations_;
  std::unordered_map<const Loop *, AtomId> counters_;
  std::unordered_map<edge, AtomId> tallies_;
  std::vector<AtomId> quotients_;
  std::unordered_map<const Loop *, Scope> scopes_;
  std::unordered_map<AtomId, tree> absolute_values_;
  bool is_strip_ = false;
  unsigned depth_ = 0;
};

} // namespace sidecheck
