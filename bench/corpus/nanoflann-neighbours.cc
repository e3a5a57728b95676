// SPDX-License-Identifier: GPL-3.0-or-later
// Builds a k-d tree over a point cloud with nanoflann and finds each point's neighbours, under a
// UBSan that recovers.
// on: -O2 -DNDEBUG -fsanitize=undefined
// off: -O2 -DNDEBUG
// library: nanoflann
#include "../suite/suite.h"

#include <array>
#include <nanoflann.hpp>
#include <vector>

struct Cloud {
  std::vector<std::array<float, 3>> points;

  size_t kdtree_get_point_count() const { return points.size(); }
  float kdtree_get_pt(size_t point, size_t axis) const { return points[point][axis]; }
  template <class Box> bool kdtree_get_bbox(Box & /*box*/) const { return false; }
};

using Tree =
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 3>;

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 1, 6, 30);
  unsigned seed = 1, sum = 0;
  Cloud cloud;
  cloud.points.resize(4000);
  for (int pass = 0; pass < run.passes; pass++) {
    for (auto &point : cloud.points)
      for (float &coordinate : point)
        coordinate = float(next_fraction(&seed));
    const Tree tree(3, cloud);
    std::array<uint32_t, 8> nearest{};
    std::array<float, 8> distances{};
    for (const auto &point : cloud.points) {
      const char *query = reinterpret_cast<const char *>(&point);
      query += pass == run.faulty_pass && &point == &cloud.points[9]; // Fault: it is misaligned.
      tree.knnSearch(reinterpret_cast<const float *>(query), nearest.size(), nearest.data(),
                     distances.data());
      sum = sum * 31 + nearest.back();
    }
  }
  printf("%08x\n", sum);
}
