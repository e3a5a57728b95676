// SPDX-License-Identifier: GPL-3.0-or-later
// Dependence analysis against running every iteration of small random nests, and the cheap tests
// against Omega.
#include "dependence/dependence.h"
#include "random-system.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <map>

namespace sidecheck::test {
namespace {

using dependence::Access;
using dependence::Analysis;
using dependence::Answer;
using dependence::Vector;
using omega::Form;

// The variables of a nest.  The inner counters of a sibling nest follow them.
enum : unsigned { symbol_n, symbol_m, local, first_counter };
constexpr long deepest = 3;
constexpr long longest = 4; // No counter reaches it, and no symbol passes it.

class NestMaker {
public:
  // Without BOUNDED, symbols may have any value, and the nest cannot be enumerated.
  NestMaker(unsigned long seed, bool bounded) : random_(seed), bounded_(bounded) {}

  std::pair<Access, Access> make() {
    Access source;
    for (const unsigned symbol : {symbol_n, symbol_m})
      if (bounded_) {
        source.domain.push_back({{{symbol, 1}}, 0});
        source.domain.push_back({{{symbol, -1}}, longest});
      }
    for (long depth = random_.between(0, deepest); depth > 0; --depth)
      add_loop(source, first_counter);
    Access sink = source;
    if (random_.one_in(3) && source.counters.size() < deepest)
      add_loop(source, first_counter);
    if (random_.one_in(3) && sink.counters.size() < deepest)
      add_loop(sink, first_counter + deepest);
    source.writes = true;
    source.position = random_.between(0, 1);
    sink.position = random_.between(0, 1);

    const unsigned long shape = random_.between(0, 1000000);
    const unsigned long other_shape = random_.one_in(2) ? shape : shape + 1;
    const long style = random_.between(0, 4);
    add_subscripts(source, style, Random(shape));
    add_subscripts(sink, style, Random(other_shape));
    return {source, sink};
  }

private:
  void add_loop(Access &access, unsigned base) {
    const unsigned counter = base + access.counters.size();
    Form room{{{counter, -1}}, -1};
    const long kind = random_.between(0, access.counters.empty() ? 2 : 4);
    if (kind == 0)
      room.constant += random_.between(1, longest);
    else if (kind == 3)
      room.terms.push_back({access.counters.back(), 1});
    else
      room.terms.push_back({kind == 1 ? symbol_m : symbol_n, 1});
    if (kind == 4)
      room.terms.push_back({access.counters.back(), -1});
    access.counters.push_back(counter);
    access.domain.push_back(room);
  }

  // SHAPE picks the terms, so that both accesses can have the same ones, as real ones often do.
  Form index(const Access &access, Random &shape) {
    Form form{{}, random_.one_in(2) ? 0 : random_.between(-2, 2)};
    for (long terms = shape.one_in(4) ? shape.between(0, 3) : 1; terms > 0; --terms) {
      const long coefficient = shape.one_in(4) ? shape.between(-3, 3) : 1;
      const long choice = shape.between(0, 59);
      const auto &counters = access.counters;
      form.terms.push_back(
          {counters.empty() || choice < 6 ? symbol_n : counters[choice % counters.size()],
           coefficient});
    }
    return form;
  }

  static Form scaled(Form form, long factor) {
    for (omega::Term &term : form.terms)
      term.coefficient *= factor;
    form.constant *= factor;
    return form;
  }

  void add_subscripts(Access &access, long style, Random shape) {
    if (style <= 1) {
      for (long dimension = 0; dimension <= style; ++dimension)
        access.subscripts.push_back({index(access, shape), {}});
    } else {
      add_byte_address(access, style, shape);
    }
    if (random_.one_in(6))
      access.domain.push_back(index(access, random_));
    if (random_.one_in(8) && !access.counters.empty()) { // Half the innermost counter.
      access.locals = {local};
      access.domain.push_back({{{access.counters.back(), 1}, {local, -2}}, 0});
      access.domain.push_back({{{access.counters.back(), -1}, {local, 2}}, 1});
      access.subscripts.front().affine.terms.push_back({local, 1});
    }
  }

  void add_byte_address(Access &access, long style, Random &shape) {
    constexpr long element = 4;
    dependence::Subscript address{scaled(index(access, shape), element), {}};
    const Form outer = scaled(index(access, shape), element);
    if (style == 2) {
      const Form rows = scaled(outer, shape.between(2, 6));
      address.affine.terms.insert(address.affine.terms.end(), rows.terms.begin(), rows.terms.end());
      address.affine.constant += rows.constant;
    } else {
      address.products.push_back({{symbol_n}, outer});
    }
    if (style == 4)
      address.products.push_back({{symbol_n, symbol_m}, scaled(index(access, shape), element)});
    address.affine.constant += random_.one_in(5) ? random_.between(1, 3) : 0;
    access.size = random_.one_in(4) ? random_.between(1, 8) : element;
    access.subscripts = {address};
  }

  Random random_;
  bool bounded_;
};

struct Execution {
  Values iteration, subscripts;
};

std::vector<Execution> run(const Access &access, const Values &symbols) {
  const Constraints domain{0, access.domain, {}};
  std::vector<Execution> executions;
  Values values = symbols;
  values.resize(first_counter + 2 * deepest);
  for_each_point(access.counters.size(), 0, longest - 1, [&](const Values &iteration) {
    for (size_t loop = 0; loop < iteration.size(); ++loop)
      values[access.counters[loop]] = iteration[loop];
    values[local] = iteration.empty() ? 0 : iteration.back() / 2;
    if (!holds(domain, values))
      return;
    executions.push_back({iteration, {}});
    for (const dependence::Subscript &subscript : access.subscripts) {
      long &sum = executions.back().subscripts.emplace_back(value_of(subscript.affine, values));
      for (const auto &[stride, index] : subscript.products)
        sum += value_of(index, values) * values[stride[0]] *
               (stride.size() == 2 ? values[stride[1]] : 1);
    }
  });
  return executions;
}

// The vector of each carrying loop; the number of shared loops stands for none.
using Levels = std::map<size_t, Vector>;

void record(Levels &levels, const Access &source, const Access &sink, const Execution &from,
            const Execution &to) {
  const long gap = from.subscripts.back() - to.subscripts.back();
  if (gap <= -long(source.size) || gap >= long(sink.size) ||
      !std::equal(from.subscripts.begin(), from.subscripts.end() - 1, to.subscripts.begin()))
    return;
  Values distances;
  for (size_t loop = 0; loop < std::min(from.iteration.size(), to.iteration.size()) &&
                        source.counters[loop] == sink.counters[loop];
       ++loop)
    distances.push_back(to.iteration[loop] - from.iteration[loop]);
  const auto carried = std::find_if(distances.begin(), distances.end(), [](long d) { return d; });
  if (carried == distances.end() ? source.position >= sink.position : *carried < 0)
    return;
  Vector &vector = levels[carried - distances.begin()];
  vector.resize(distances.size());
  for (size_t loop = 0; loop < distances.size(); ++loop) {
    auto &[least, most] = vector[loop];
    if (!least || distances[loop] < *least)
      least = distances[loop];
    if (!most || distances[loop] > *most)
      most = distances[loop];
  }
}

Levels enumerate(const Access &source, const Access &sink) {
  Levels levels;
  for_each_point(2, 0, longest, [&](const Values &symbols) {
    const std::vector<Execution> sinks = run(sink, symbols);
    for (const Execution &from : run(source, symbols))
      for (const Execution &to : sinks)
        record(levels, source, sink, from, to);
  });
  return levels;
}

Levels levels_of(const dependence::Dependence &dependence) {
  Levels levels;
  for (const Vector &vector : dependence.vectors) {
    const auto carried = std::find_if(vector.begin(), vector.end(),
                                      [](const auto &distance) { return distance.least != 0; });
    levels[carried - vector.begin()] = vector;
  }
  return levels;
}

bool covers(const Levels &wide, const Levels &narrow) {
  const auto covers_distance = [](const auto &outer, const auto &inner) {
    return (!outer.least || (inner.least && *outer.least <= *inner.least)) &&
           (!outer.most || (inner.most && *inner.most <= *outer.most));
  };
  return std::all_of(narrow.begin(), narrow.end(), [&](const auto &level) {
    const auto found = wide.find(level.first);
    return found != wide.end() && std::equal(found->second.begin(), found->second.end(),
                                             level.second.begin(), covers_distance);
  });
}

using Edges = std::map<std::optional<unsigned>, mpz_class>;

Edges edges_of(const Levels &levels) {
  Edges edges;
  for (const auto &[carrier, vector] : levels)
    if (carrier < vector.size())
      edges[carrier] = vector[carrier].least.value();
    else
      edges[std::nullopt] = 0;
  return edges;
}

Edges edges_of(const std::vector<dependence::FlowEdge> &flow) {
  Edges edges;
  for (const dependence::FlowEdge &edge : flow)
    edges[edge.carrier] = edge.distance;
  return edges;
}

void expect_exact(Analysis &analysis, const Access &source, const Access &sink,
                  const Levels &actual) {
  const dependence::Dependence found = analysis.between(source, sink);
  if (found.exists == Answer::gave_up) {
    EXPECT_FALSE(source.subscripts.front().products.empty());
    EXPECT_TRUE(covers(levels_of(found), actual));
    return;
  }
  EXPECT_EQ(found.exists, actual.empty() ? Answer::no : Answer::yes);
  EXPECT_TRUE(levels_of(found) == actual);
  EXPECT_EQ(edges_of(analysis.flow_into(sink, {source})), edges_of(actual));
}

void expect_safe(Analysis &analysis, const Access &source, const Access &sink,
                 const Levels &actual) {
  const dependence::Dependence found = analysis.between(source, sink);
  EXPECT_EQ(found.exists == Answer::no, found.vectors.empty());
  EXPECT_TRUE(covers(levels_of(found), actual));
  const Edges edges = edges_of(analysis.flow_into(sink, {source}));
  for (const auto &[carrier, distance] : edges_of(actual))
    EXPECT_TRUE(edges.count(carrier) == 1 && edges.at(carrier) <= distance);
}

TEST(DependenceOnRandomNests, VectorsAndFlowEdgesMatchEnumeration) {
  Analysis exact(Analysis::default_steps * 100, Analysis::Method::omega_only);
  Analysis filtered;
  for (unsigned long seed = 0; seed < 6000 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const auto [source, sink] = NestMaker(seed, true).make();
    const Levels actual = enumerate(source, sink);
    expect_exact(exact, source, sink, actual);
    expect_safe(filtered, source, sink, actual);
    Analysis starved(seed % 300);
    expect_safe(starved, source, sink, actual);
  }
  EXPECT_GT(exact.counters().strides_split, 500);
  for (const unsigned long settled : filtered.counters().settled_by)
    EXPECT_GT(settled, 30) << filtered.counters().to_string();
}

TEST(DependenceOnRandomNests, TheCheapTestsCoverWhatOmegaFinds) {
  Analysis exact(Analysis::default_steps * 100, Analysis::Method::omega_only);
  Analysis filtered;
  for (unsigned long seed = 0; seed < 10000 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const auto [source, sink] = NestMaker(seed, false).make();
    const dependence::Dependence found = exact.between(source, sink);
    if (found.exists != Answer::gave_up)
      expect_safe(filtered, source, sink, levels_of(found));
  }
  EXPECT_EQ(exact.counters().budgets_exhausted, 0);
}

} // namespace
} // namespace sidecheck::test
