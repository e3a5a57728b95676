// SPDX-License-Identifier: GPL-3.0-or-later
// Ranks the towns of a road map with Boost.Graph's PageRank and betweenness centrality, under ASan.
// on: -O2 -DNDEBUG -g1 -fsanitize=address
// off: -O2 -DNDEBUG
// library: Boost.Graph
#include "road-map.h"

#include <boost/graph/betweenness_centrality.hpp>
#include <boost/graph/page_rank.hpp>
#include <vector>

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 1, 8, 40);
  const RoadMap roads = make_road_map(16);
  const auto index = get(boost::vertex_index, roads);
  double sum = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    const size_t towns = num_vertices(roads) - (pass == run.faulty_pass); // Fault: one too few.
    std::vector<double> rank(towns), centrality(towns);
    boost::graph::page_rank(roads, boost::make_iterator_property_map(rank.begin(), index),
                            boost::graph::n_iterations(100));
    boost::brandes_betweenness_centrality(
        roads, boost::make_iterator_property_map(centrality.begin(), index));
    sum += rank[pass % towns] * centrality[pass % towns];
  }
  printf("%.5e\n", sum);
}
