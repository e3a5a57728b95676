// SPDX-License-Identifier: GPL-3.0-or-later
// Solves Kepler's equation for a swarm of satellites and asserts that each position found lies at
// the angle asked for.
// on: -O2 -lm
// off: -O2 -DNDEBUG -lm
// target: 1.20
#include "suite.h"

#include <assert.h>
#include <math.h>

struct orbit {
  double eccentricity, minor_axis, mean_anomaly, rate;
};

// Advances every orbit and returns the sum of the distances from the focus.
__attribute__((noinline)) double advance(struct orbit *orbits, int count, double dt) {
  double total = 0;
  for (int i = 0; i < count; i++) {
    double e = orbits[i].eccentricity, b = orbits[i].minor_axis;
    double mean = orbits[i].mean_anomaly + orbits[i].rate * dt;
    if (mean > 3)
      mean -= 6;
    orbits[i].mean_anomaly = mean;
    double anomaly = mean;
    for (int step = 0; step < 3; step++)
      anomaly -= (anomaly - e * sin(anomaly) - mean) / (1 - e * cos(anomaly));
    double x = cos(anomaly) - e, y = b * sin(anomaly);
    assert(fabs(atan2(y / b, x + e) - e * sin(atan2(y / b, x + e)) - mean) < 1e-6);
    total += sqrt(x * x + y * y);
  }
  return total;
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 2, 20, 120);
  volatile int satellites = 10000;
  int n = satellites;
  unsigned seed = n;
  struct orbit *orbits = malloc(n * sizeof *orbits);
  for (int i = 0; i < n; i++) {
    double e = .3 * next_fraction(&seed), mean = 6 * next_fraction(&seed) - 3;
    orbits[i] = (struct orbit){e, sqrt(1 - e * e), mean, .5 + next_fraction(&seed)};
  }
  double total = 0;
  for (int pass = 0; pass < run.passes; pass++) {
    // Fault: an orbit too eccentric for three Newton steps.
    if (pass == run.faulty_pass)
      orbits[n / 2] = (struct orbit){.99, .14, .1, 1};
    total += advance(orbits, n, .01);
  }
  printf("%.6e\n", total);
  free(orbits);
  return 0;
}
