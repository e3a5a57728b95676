// SPDX-License-Identifier: GPL-3.0-or-later
// A graph for the programs that need one: a square grid of roads whose lengths are random.
#ifndef SIDECHECK_ROAD_MAP_H
#define SIDECHECK_ROAD_MAP_H

#include "../suite/suite.h"

#include <boost/graph/adjacency_list.hpp>

using RoadMap =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                          boost::property<boost::edge_weight_t, int>>;

inline RoadMap make_road_map(int side) {
  unsigned seed = side;
  RoadMap roads(side * side);
  const auto connect = [&](int from, int to) {
    add_edge(from, to, int(1 + next_random(&seed) % 99), roads);
    add_edge(to, from, int(1 + next_random(&seed) % 99), roads);
  };
  for (int town = 0; town < side * side; town++) {
    if (town % side > 0)
      connect(town, town - 1);
    if (town >= side)
      connect(town, town - side);
  }
  return roads;
}

#endif
