// SPDX-License-Identifier: GPL-3.0-or-later
// The cheap tests.  They look at one dimension at a time, and each narrows the range of distances
// in the shared loops.
#pragma once

#include "dependence/pair.h"

#include <vector>

namespace sidecheck::dependence {

struct Filtered {
  bool independent = false;
  // Omega is unlikely to add anything: the tests understood every dimension, and either measured
  // the distance in each or fixed the direction of every loop.
  bool precise = false;
  Test dearest = Test::ziv;
  std::vector<Interval> distances; // One for each shared loop.
  unsigned strides_split = 0;
};

// May shrink PAIR's box and split its dimensions, which keeps its solutions.
Filtered filter(Pair &pair);

} // namespace sidecheck::dependence
