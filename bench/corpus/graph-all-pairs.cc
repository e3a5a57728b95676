// SPDX-License-Identifier: GPL-3.0-or-later
// A table of road distances by Boost.Graph's Floyd-Warshall and Johnson algorithms, which must
// agree, under hardened libstdc++.
// on: -O2 -D_GLIBCXX_ASSERTIONS
// off: -O2 -DNDEBUG
// library: Boost.Graph
#include "road-map.h"

#include <boost/graph/floyd_warshall_shortest.hpp>
#include <boost/graph/johnson_all_pairs_shortest.hpp>
#include <vector>

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 1, 4, 20);
  RoadMap roads = make_road_map(13);
  const size_t towns = num_vertices(roads);
  std::vector<std::vector<int>> dense(towns, std::vector<int>(towns)), sparse = dense;
  long sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    if (pass == run.faulty_pass)
      dense[towns / 2].pop_back(); // Fault: a short row.
    boost::floyd_warshall_all_pairs_shortest_paths(roads, dense);
    boost::johnson_all_pairs_shortest_paths(roads, sparse);
    sum += dense == sparse ? dense[pass % towns].back() : -1;
  }
  printf("%ld\n", sum);
}
