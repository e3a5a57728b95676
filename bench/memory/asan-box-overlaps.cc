// SPDX-License-Identifier: GPL-3.0-or-later
// AddressSanitizer over C++ containers: a broad phase that tests every pair of bodies, through
// nested structures and iterators, and counts contacts in a member.
// on: -O2 -g -fsanitize=address
// off: -O2
// target: 1.45
#include "../suite/suite.h"

#include <array>
#include <vector>

struct Box {
  std::array<float, 2> low, high;

  bool overlaps(const Box &other) const {
    return low[0] < other.high[0] && other.low[0] < high[0] && low[1] < other.high[1] &&
           other.low[1] < high[1];
  }
};

struct Body {
  Box bounds;
  unsigned layers;
  int contacts;
};

struct Scene {
  std::vector<Body> bodies;
  unsigned pairs = 0;

  [[gnu::noinline]] void collide(std::vector<Body>::iterator end) {
    for (auto a = bodies.begin(); a != end; ++a)
      for (auto b = a + 1; b != end; ++b)
        if (a->bounds.overlaps(b->bounds) && (a->layers & b->layers) != 0)
          a->contacts++, b->contacts++, pairs++;
  }
};

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 2, 200, 1000);
  Scene scene;
  scene.bodies.resize(500);
  unsigned seed = 1;
  float x = 0;
  for (Body &body : scene.bodies) {
    const auto y = float(next_random(&seed) % 20);
    x += float(next_random(&seed) % 4);
    body = {{{x, y}, {x + 5, y + 5}}, next_random(&seed) >> 20, 0};
  }
  for (int pass = 0; pass < run.passes; pass++)
    scene.collide(scene.bodies.end() + (pass == run.faulty_pass)); // Fault: one body too many.
  printf("%u %d\n", scene.pairs, scene.bodies[250].contacts);
}
