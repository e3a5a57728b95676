// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <assert.h>
#include <math.h>

// It holds from 0 up to a little over 1.5.
#define COSTLY(x) (atan2(sin(x), cos(x)) * cos(x) >= 0)

struct node {
  const struct node *next;
  int value;
};

long gather(const int *cells, long size, const int *index, long count);
void in_strips(double *angles, long count);
double by_value(double angle, double *out, long count);
void sent_early(const int *cells, long size, double *out, long count);
void in_place(const struct node *list, double *out, long count);
