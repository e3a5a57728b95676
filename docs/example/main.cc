// SPDX-License-Identifier: GPL-3.0-or-later
// With an argument, scales one value too many.
#include "series.h"

#include <cstdio>
#include <numeric>
#include <vector>

int main(int argc, char ** /*argv*/) {
  std::vector<double> values(100000);
  std::iota(values.begin(), values.end(), 0);
  series angles{values.data(), static_cast<long>(values.size())};
  series_scale(&angles, angles.length + argc - 1, 1e-5);
  std::printf("%.1f\n", series_cosine_sum(&angles));
}
