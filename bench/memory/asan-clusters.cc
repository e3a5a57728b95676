// SPDX-License-Identifier: GPL-3.0-or-later
// AddressSanitizer over C++ containers: k-means on the rows of a vector of vectors.
// on: -O2 -g -fsanitize=address
// off: -O2
// target: 1.45
#include "../suite/suite.h"

#include <vector>

using Rows = std::vector<std::vector<float>>;

[[gnu::noinline]] size_t nearest(const Rows &centres, const std::vector<float> &point) {
  size_t best = 0;
  float least = 1e30F;
  for (size_t c = 0; c < centres.size(); c++) {
    float distance = 0;
    for (size_t d = 0; d < point.size(); d++)
      distance += (point[d] - centres[c][d]) * (point[d] - centres[c][d]);
    if (distance < least)
      least = distance, best = c;
  }
  return best;
}

[[gnu::noinline]] void learn(Rows &centres, const Rows &points) {
  for (const auto &point : points) {
    std::vector<float> &centre = centres[nearest(centres, point)];
    for (size_t d = 0; d < point.size(); d++)
      centre[d] += (point[d] - centre[d]) / 16;
  }
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 2, 200, 1000);
  Rows points(500, std::vector<float>(64));
  unsigned seed = 1;
  for (size_t p = 0; p < points.size(); p++)
    for (size_t d = 0; d < points[p].size(); d++)
      points[p][d] = float(next_fraction(&seed)) + (d % 8 == p % 8 ? 4.F : 0.F);
  Rows centres(points.begin(), points.begin() + 8);
  for (int pass = 0; pass < run.passes; pass++) {
    if (pass == run.faulty_pass)
      centres[5] = std::vector<float>(63); // Fault: a short row.
    learn(centres, points);
  }
  printf("%.3e\n", centres[3][3]);
}
