// SPDX-License-Identifier: GPL-3.0-or-later
// The check-free copies are vectorised, as the loops are with checks off.
// { dg-options "-O3 -fsanitize=undefined" }
// { dg-options "-O3 -fsanitize=undefined -fsanitize-undefined-trap-on-error" }
// { dg-options "-O3 -ftrapv" }

void subscripts(float *restrict to, const float *from, int width, int height) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) // { dg-vectorized }
      to[y * width + x] += from[y * width + x + 1];
}

void products(int *restrict to, const int *a, const int *b, int n) {
  for (int i = 0; i < n; i++) // { dg-vectorized }
    to[i] = a[i] * b[i] + b[i];
}

void by_pointer(int *restrict to, const int *from, const int *end) {
  for (; from != end; from++) // { dg-vectorized }
    *to++ = *from + 100;
}

int sum(const int *from, int n) {
  int total = 0;
  for (int i = 0; i < n; i++) // { dg-vectorized }
    total += from[i];
  return total;
}

// Narrow data need no scan.
int eight_products(const unsigned char *a, const unsigned char *b) {
  int total = 0;
  for (int i = 0; i < 8; i++)
    total += a[i] * b[i]; // { dg-kind overflow proved }
  return total;
}
