// SPDX-License-Identifier: GPL-3.0-or-later
// AddressSanitizer over C++ containers: fields of structures, and vectors reached through `this`.
// on: -O2 -g -fsanitize=address
// off: -O2
// target: 1.45
#include "../suite/suite.h"

#include <cstdio>
#include <vector>

struct Particle {
  double x, y, z, vx, vy, vz, mass;
};

struct World {
  std::vector<Particle> particles;
  std::vector<double> energy;
  size_t count = 0;
  double dt = 1e-3, gravity = -9.8;

  __attribute__((noinline)) void advance() {
    for (size_t i = 0; i < count; i++) {
      Particle &p = particles[i];
      p.vz += gravity * dt;
      p.x += p.vx * dt, p.y += p.vy * dt, p.z += p.vz * dt;
      energy[i] = 0.5 * p.mass * (p.vx * p.vx + p.vy * p.vy + p.vz * p.vz);
    }
  }
  __attribute__((noinline)) void bounce() {
    for (Particle &p : particles)
      if (p.z < 0)
        p.z = -p.z, p.vz = -p.vz;
  }
};

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 100, 2000, 10000);
  World w;
  w.count = 4000, w.particles.resize(w.count), w.energy.resize(w.count);
  for (size_t i = 0; i < w.count; i++)
    w.particles[i] = {0, 0, 1 + i * 0.01, 1, 2, 0, 1};
  double total = 0;
  for (int step = 0; step < run.passes; step++) {
    // Fault: one particle too many.
    if (step == run.faulty_pass)
      w.count++;
    w.advance(), w.bounce();
    total += w.energy[step % 4000];
  }
  std::printf("%.3f\n", total);
}
