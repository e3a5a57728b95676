// SPDX-License-Identifier: GPL-3.0-or-later
// Stress at the quadrature points of a solid: contractions of small fixed-size tensors with an
// asserting subscript.
// on: -O2
// off: -O2 -DNDEBUG
// shape: loops
// target: 1.15
#include "suite.h"

#include <cassert>
#include <cstdio>
#include <vector>

// Room for three dimensions, of which a plane problem uses two.
template <int Rank> class Tensor {
public:
  int dimension = 3;
  template <class... Index> double &operator()(Index... index) { return data[offset(index...)]; }
  template <class... Index> double operator()(Index... index) const {
    return data[offset(index...)];
  }

private:
  template <class... Index> int offset(Index... index) const {
    static_assert(sizeof...(index) == Rank);
    assert(((index >= 0 && index < dimension) && ...));
    int result = 0;
    ((result = 3 * result + index), ...);
    return result;
  }
  double data[Rank == 2 ? 9 : 81] = {};
};

struct Point {
  Tensor<2> deformation, strain, stress;
};

[[gnu::noinline]] double update_stress(std::vector<Point> &points, const Tensor<4> &stiffness) {
  const int n = stiffness.dimension;
  double energy = 0;
  for (Point &p : points) {
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) {
        double stretch = 0;
        for (int k = 0; k < n; k++)
          stretch += p.deformation(k, i) * p.deformation(k, j);
        p.strain(i, j) = (stretch - (i == j)) / 2;
      }
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) {
        double sum = 0;
        for (int k = 0; k < n; k++)
          for (int l = 0; l < n; l++)
            sum += stiffness(i, j, k, l) * p.strain(k, l);
        p.stress(i, j) = sum;
        energy += sum * p.strain(i, j);
      }
  }
  return energy;
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 10, 200, 1000);
  volatile int count = 1000;
  unsigned seed = count;
  std::vector<Point> points(count);
  Tensor<4> stiffness;
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 3; j++) {
      stiffness(i, i, j, j) += 1.2, stiffness(i, j, i, j) += .8, stiffness(i, j, j, i) += .8;
      for (Point &p : points)
        p.deformation(i, j) = (i == j) + .1 * next_fraction(&seed);
    }
  double total = 0;
  for (int step = 0; step < run.passes; step++) {
    if (step == run.faulty_pass)
      points[700].stress.dimension = 2; // Fault: a plane tensor in a solid.
    points[step % points.size()].deformation(0, 1) += .01;
    total += update_stress(points, stiffness);
  }
  std::printf("%.6e\n", total);
}
