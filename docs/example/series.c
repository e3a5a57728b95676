/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "series.h"

#include <assert.h>
#include <math.h>

void series_scale(struct series *series, long count, double factor) {
  for (long i = 0; i < count; i++) {
    assert(i < series->length);
    series->values[i] *= factor;
  }
}

double series_cosine_sum(const struct series *series) {
  double sum = 0;
  for (long i = 0; i < series->length; i++) {
    const double angle = series->values[i];
    const double cosine = cos(angle);
    assert(fabs(cos(atan2(tan(angle), 1))) - fabs(cosine) < 1e-6);
    sum += cosine;
  }
  return sum;
}
