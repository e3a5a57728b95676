// SPDX-License-Identifier: GPL-3.0-or-later
// A finite impulse response filter whose delay line is a Boost circular_buffer.
// on: -O2 -DBOOST_CB_ENABLE_DEBUG=1
// off: -O2
// shape: loops
// library: Boost.CircularBuffer
#include "suite.h"

#include <boost/circular_buffer.hpp>
#include <cstdio>
#include <vector>

[[gnu::noinline]] void filter(std::vector<double> &signal, boost::circular_buffer<double> &history,
                              const std::vector<double> &taps) {
  for (double &sample : signal) {
    history.push_front(sample);
    double sum = 0;
    for (size_t k = 0; k < taps.size(); k++)
      sum += taps[k] * history[k];
    sample = sum;
  }
}

int main(int argc, char **argv) {
  const auto run = parse_run(argc, argv, 8, 180, 900);
  volatile size_t order = 48;
  unsigned seed = order;
  std::vector<double> taps(order), signal(4096);
  boost::circular_buffer<double> history(taps.size(), 0.);
  for (double &tap : taps)
    tap = next_fraction(&seed) - .5;
  double power = 0;
  for (int block = 0; block < run.passes; block++) {
    if (block == run.faulty_pass)
      history.clear(); // Fault: a reset that empties the delay line.
    for (double &sample : signal)
      sample = next_fraction(&seed) - .5;
    filter(signal, history, taps);
    for (double sample : signal)
      power += sample * sample;
  }
  std::printf("%.6e\n", power);
}
