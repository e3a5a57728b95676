// SPDX-License-Identifier: GPL-3.0-or-later
// Each query comes down to ordered pairs of accesses, and each pair goes through four phases:
// 1. split symbolic strides into dimensions;
// 2. narrow the distances with the cheap tests;
// 3. list the loops that could carry a dependence with those distances;
// 4. unless the cheap tests were precise, have Omega confirm and measure each.
#include "dependence/dependence.h"

#include "dependence/filter.h"
#include "dependence/strides.h"

#include <algorithm>
#include <utility>

namespace sidecheck::dependence {

namespace {

// The part of a dependence that one loop carries.
struct Level {
  std::optional<unsigned> carrier;
  std::vector<Interval> distances;
  Answer exists = Answer::yes;
};

// What the caller will read, and so is worth Omega's time.
enum class Detail { least_carried_distance, vectors };

std::vector<Level> possible_levels(const Pair &pair, std::vector<Interval> distances) {
  std::vector<Level> levels;
  for (unsigned loop = 0; loop < pair.shared_loops; ++loop) {
    if (!distances[loop].high || distances[loop].high->sign() > 0) {
      levels.push_back({loop, distances});
      levels.back().distances[loop].intersect({1, std::nullopt});
    }
    if (!distances[loop].contains(0))
      return levels;
    distances[loop] = Interval::point(0);
  }
  if (pair.source_is_first)
    levels.push_back({std::nullopt, std::move(distances)});
  return levels;
}

// Tightens DISTANCE, the range of SUM in SYSTEM.  Returns false if it may still be loose.
bool measure(const omega::System &system, const Sum &sum, Interval &distance,
             omega::Budget &budget) {
  if (distance.is_point())
    return true;
  const omega::Bounds bounds = system.bounds(make_form(sum, 0), budget);
  if (bounds.lower)
    distance.intersect({Integer(*bounds.lower), std::nullopt});
  if (bounds.upper)
    distance.intersect({std::nullopt, Integer(*bounds.upper)});
  return bounds.satisfiable != Answer::gave_up;
}

// SYSTEM holds PAIR's domains and dimensions.  Returns false if Omega gave up on anything.
bool confirm(Level &level, const Pair &pair, omega::System system, Detail detail,
             omega::Budget &budget) {
  const unsigned ordered_loops = level.carrier ? *level.carrier + 1 : pair.shared_loops;
  for (unsigned loop = 0; loop < ordered_loops; ++loop)
    system.add(Row{pair.distance(loop), level.distances[loop]});
  const omega::Solution solution = system.solve(budget);
  level.exists = solution.exists;
  if (level.exists != Answer::yes || !level.carrier)
    return level.exists != Answer::gave_up;

  const unsigned carrier = *level.carrier;
  if (detail == Detail::least_carried_distance) {
    const Integer witnessed(solution.values[pair.sink_counter(carrier)] -
                            solution.values[Pair::source_counter(carrier)]);
    return witnessed == *level.distances[carrier].low ||
           measure(system, pair.distance(carrier), level.distances[carrier], budget);
  }
  bool tight = true;
  for (unsigned loop = carrier; loop < pair.shared_loops; ++loop)
    tight = measure(system, pair.distance(loop), level.distances[loop], budget) && tight;
  return tight;
}

// Drops the LEVELS that Omega refutes.  Returns false if it gave up on anything.
bool confirm(std::vector<Level> &levels, const Pair &pair, Detail detail, omega::Budget &budget) {
  omega::System system = pair.domain_system();
  for (const Row &row : pair.dimensions)
    system.add(row);
  bool finished = true;
  for (Level &level : levels)
    finished = confirm(level, pair, system, detail, budget) && finished;
  levels.erase(std::remove_if(levels.begin(), levels.end(),
                              [](const Level &level) { return level.exists == Answer::no; }),
               levels.end());
  return finished;
}

std::vector<Level> analyse(const Access &source, const Access &sink, Detail detail,
                           Analysis::Method method, omega::Budget budget, Counters &counters) {
  // Phase 1.
  Pair pair(source, sink);
  const Splits splits = split_symbolic_strides(pair, budget);

  // Phase 2.
  Filtered filtered;
  if (method == Analysis::Method::cheap_tests_first)
    filtered = filter(pair);
  else
    filtered.distances.resize(pair.shared_loops);

  // Phase 3.
  std::vector<Level> levels;
  if (!filtered.independent)
    levels = possible_levels(pair, std::move(filtered.distances));

  // Phase 4.
  const bool needs_omega = !levels.empty() && !filtered.precise;
  const bool finished = !needs_omega || confirm(levels, pair, detail, budget);
  if (!pair.exact)
    for (Level &level : levels)
      level.exists = Answer::gave_up;

  ++counters.queries;
  ++counters
        .settled_by[size_t(needs_omega || splits.needed_omega ? Test::omega : filtered.dearest)];
  counters.independent += levels.empty() ? 1 : 0;
  counters.strides_split += splits.count + filtered.strides_split;
  counters.budgets_exhausted += !finished || splits.gave_up ? 1 : 0;
  return levels;
}

std::optional<mpz_class> to_mpz(const std::optional<Integer> &end) {
  return end ? std::optional(end->to_mpz()) : std::nullopt;
}

void merge(Dependence &dependence, const std::vector<Level> &levels) {
  for (const Level &level : levels) {
    if (dependence.exists != Answer::yes)
      dependence.exists = level.exists;
    Vector vector;
    vector.reserve(level.distances.size());
    for (const Interval &distance : level.distances)
      vector.push_back({to_mpz(distance.low), to_mpz(distance.high)});
    std::vector<Vector> &known = dependence.vectors;
    if (std::find(known.begin(), known.end(), vector) == known.end())
      known.push_back(std::move(vector));
  }
}

} // namespace

Dependence Analysis::between(const Access &source, const Access &sink) {
  Dependence dependence;
  merge(dependence,
        analyse(source, sink, Detail::vectors, method_, omega::Budget(steps_), counters_));
  return dependence;
}

Dependence Analysis::of_nest(const std::vector<Access> &accesses) {
  Dependence dependence;
  for (const Access &source : accesses)
    for (const Access &sink : accesses)
      if (source.writes || sink.writes)
        merge(dependence,
              analyse(source, sink, Detail::vectors, method_, omega::Budget(steps_), counters_));
  return dependence;
}

std::vector<FlowEdge> Analysis::flow_into(const Access &read, const std::vector<Access> &accesses) {
  std::vector<FlowEdge> edges;
  for (size_t i = 0; i < accesses.size(); ++i) {
    if (!accesses[i].writes)
      continue;
    for (const Level &level : analyse(accesses[i], read, Detail::least_carried_distance, method_,
                                      omega::Budget(steps_), counters_))
      edges.push_back({i, level.exists, level.carrier,
                       level.carrier ? level.distances[*level.carrier].low->to_mpz() : 0});
  }
  return edges;
}

std::string Counters::to_string() const {
  const std::array labels{"settled by ZIV",
                          "settled by GCD",
                          "settled by strong SIV",
                          "settled by weak-zero SIV",
                          "settled by triangular bounds",
                          "reached Omega"};
  static_assert(labels.size() == std::tuple_size_v<decltype(settled_by)>);
  const auto share = [&](const std::string &label, unsigned long count) {
    const unsigned long percent = queries == 0 ? 0 : (100 * count + queries / 2) / queries;
    return "  " + label + ": " + std::to_string(count) + " (" + std::to_string(percent) + "%)\n";
  };
  std::string text = "dependence queries: " + std::to_string(queries) + "\n";
  for (size_t test = 0; test < labels.size(); ++test)
    text += share(labels[test], settled_by[test]);
  return text + share("budgets exhausted", budgets_exhausted) + share("independent", independent) +
         "  strides split: " + std::to_string(strides_split) + "\n";
}

} // namespace sidecheck::dependence
