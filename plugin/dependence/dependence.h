// SPDX-License-Identifier: GPL-3.0-or-later
// Array dependence analysis over plain data.
//
//   for (i = 0; i < n; i++)         // variables: i is 0, n is 1
//     a[i + 2] = a[i];              // of doubles
//
//   Access load;
//   load.counters = {0};
//   load.domain = {{{{1, 1}, {0, -1}}, -1}};     // n - i - 1 >= 0
//   load.subscripts = {{{{{0, 8}}, 0}, {}}};     // byte 8*i
//   load.size = 8;
//   Access store = load;
//   store.subscripts[0].affine.constant = 16;
//   store.writes = true;
//   store.position = 1;
//   Analysis().flow_into(load, {store});         // one edge: carrier 0, distance 2
//
// All accesses of a query are to one array, and share one numbering of variables, which need not be
// dense.  A variable that is neither a counter nor a local of an access is a symbol: it has one
// value throughout.
//
// `no` is a proof, and the distances reported include all that occur.  `gave_up` must be treated
// as `yes`.  A `yes` from the cheap tests takes for granted that the domains are roomy enough.
#pragma once

#include "omega/form.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace sidecheck::dependence {

using omega::Answer;
using omega::Form;

// INDEX times every symbol in STRIDE, which is not empty.
struct Product {
  std::vector<unsigned> stride;
  Form index;
};

// The sum of its parts: 8*(i + n*j + n*m*k) is {8*i, {{{n}, 8*j}, {{n, m}, 8*k}}}.
struct Subscript {
  Form affine;
  std::vector<Product> products;
};

struct Access {
  bool writes = false;
  // Within one iteration of the loops they share, the access with the lesser position runs first.
  unsigned position = 0;
  // One variable for each enclosing loop, outermost first, counting its iterations from 0.  Two
  // accesses share the loops in the common prefix of their counters.
  std::vector<unsigned> counters;
  // Variables that may differ at each execution: quotients, loaded values, anything unknown.
  std::vector<unsigned> locals;
  // The access runs only where each form is >= 0.  Counters are >= 0 without saying.
  std::vector<Form> domain;
  // One for each dimension, or a single byte address.
  std::vector<Subscript> subscripts;
  // How many consecutive values of the last subscript it covers: its size, for a byte address.
  // 0 if that is unknown.
  unsigned long size = 1;
};

// The sink's iteration of a loop minus the source's.  A missing end is unbounded.
struct Distance {
  std::optional<mpz_class> least, most;

  bool operator==(const Distance &other) const {
    return least == other.least && most == other.most;
  }
};

// One distance for each shared loop, outermost first.  Those outside the carrying loop are zero and
// that loop's is positive; all are zero for a dependence within one iteration.
using Vector = std::vector<Distance>;

struct Dependence {
  Answer exists = Answer::no;
  std::vector<Vector> vectors;
};

// A read may see memory that a write stored earlier, whether or not another store came between.
struct FlowEdge {
  size_t write;  // Its index among the accesses.
  Answer exists; // Never `no`.
  // The carrying loop, as an index into the counters.  Nothing within one iteration.
  std::optional<unsigned> carrier;
  // At least this many iterations of the carrying loop lie between them; 0 without one.
  mpz_class distance;
};

// In order of cost.  A query counts for the dearest test that it needed.
enum class Test { ziv, gcd, strong_siv, weak_zero_siv, triangular, omega };

struct Counters {
  unsigned long queries = 0; // Ordered pairs of accesses.
  std::array<unsigned long, size_t(Test::omega) + 1> settled_by{};
  unsigned long independent = 0;
  unsigned long strides_split = 0;
  unsigned long budgets_exhausted = 0;

  // A few lines for a dump.
  std::string to_string() const;
};

class Analysis {
public:
  // `omega_only` is slower, but then `yes` is exact and distances are tight.
  enum class Method { cheap_tests_first, omega_only };
  static constexpr unsigned long default_steps = 50000;

  // Each pair of accesses gets a budget of STEPS.
  explicit Analysis(unsigned long steps = default_steps, Method method = Method::cheap_tests_first)
      : steps_(steps), method_(method) {}

  // Whether SINK touches memory that SOURCE touched earlier, with one vector for each carrying
  // loop.  It does not matter which of them writes.
  Dependence between(const Access &source, const Access &sink);
  // The distinct vectors of all flow, anti and output dependences among ACCESSES.
  Dependence of_nest(const std::vector<Access> &accesses);
  // One edge for each write among ACCESSES and each loop that carries its value to READ.
  std::vector<FlowEdge> flow_into(const Access &read, const std::vector<Access> &accesses);

  const Counters &counters() const { return counters_; }

private:
  unsigned long steps_;
  Method method_;
  Counters counters_;
};

} // namespace sidecheck::dependence
