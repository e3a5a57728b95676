// SPDX-License-Identifier: GPL-3.0-or-later
// A sanitizer's check that stays is explained by what the user can change, not by its handler.
// { dg-options "-O2 -fsanitize=undefined" }
// { dg-options "-O2 -fsanitize=undefined -fno-sanitize-recover=all" }

int alone(int *cell, int count) {
  return *cell >> count; // { dg-placement main|proved "outside any loop|unable" }
}

void in_loop(int *to, const int *counts, const int *order, unsigned long n) {
  for (unsigned long i = 0; i < n; i++) {
    int count = counts[order[i]];
    to[i] = 1000 / count; // { dg-note "stays.*from memory" }
  }
}
