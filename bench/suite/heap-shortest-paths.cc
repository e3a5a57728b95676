// SPDX-License-Identifier: GPL-3.0-or-later
// Dijkstra's shortest paths on a road grid, with std::priority_queue and adjacency lists.
// on: -O2 -D_GLIBCXX_ASSERTIONS
// off: -O2
// library: libstdc++
#include "suite.h"

#include <climits>
#include <cstdio>
#include <queue>
#include <vector>

struct Road {
  int to, length;
};
using Map = std::vector<std::vector<Road>>;

[[gnu::noinline]] std::vector<int> distances_from(const Map &roads, int source) {
  using Visit = std::pair<int, int>;
  std::vector<int> distance(roads.size(), INT_MAX);
  std::priority_queue<Visit, std::vector<Visit>, std::greater<>> frontier;
  distance[source] = 0;
  frontier.emplace(0, source);
  while (!frontier.empty()) {
    auto [so_far, town] = frontier.top();
    frontier.pop();
    if (so_far > distance[town])
      continue;
    for (const Road &road : roads[town])
      if (so_far + road.length < distance[road.to]) {
        distance[road.to] = so_far + road.length;
        frontier.emplace(distance[road.to], road.to);
      }
  }
  return distance;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 2, 25, 120);
  volatile int grid_side = 100;
  int side = grid_side, towns = side * side;
  unsigned seed = side;
  Map roads(towns);
  for (int town = 0; town < towns; town++)
    for (int next : {town + 1, town + side})
      if (next < towns) {
        int length = 1 + next_random(&seed) % 100;
        roads[town].push_back({next, length});
        roads[next].push_back({town, length});
      }
  long total = 0;
  for (int trip = 0; trip < run.passes; trip++) {
    if (trip == run.faulty_pass)
      roads[towns / 2].push_back({towns, 1}); // Fault: a road off the map.
    for (int distance : distances_from(roads, next_random(&seed) % towns))
      total += distance;
  }
  std::printf("%ld\n", total);
}
