/* SPDX-License-Identifier: GPL-3.0-or-later */
#ifndef SERIES_H
#define SERIES_H

#ifdef __cplusplus
extern "C" {
#endif

struct series {
  double *values;
  long length;
};

/* Multiplies the first COUNT values by FACTOR. */
void series_scale(struct series *series, long count, double factor);

/* The sum of the cosines of the values. */
double series_cosine_sum(const struct series *series);

#ifdef __cplusplus
}
#endif

#endif
