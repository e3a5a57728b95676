// SPDX-License-Identifier: GPL-3.0-or-later
// The dump gives each guard and the solvers' counters, and the check-free copy is vectorised.
// { dg-options "-O3" }
// { dg-scan-dump sidecheck {the loop on line 13: 1 checks? removed .* if before it$} }
// { dg-scan-dump sidecheck {^ +size_\d+\(D\) >= n_\d+\(D\)$} }
// { dg-scan-dump sidecheck {^Proof queries: [1-9].* by Omega: [1-9]\d*; budgets exhausted: 0$} }
// { dg-scan-dump sidecheck {^dependence queries: [1-9]} }
// { dg-scan-dump sidecheck {^  reached Omega: \d+ \(\d+%\)$} }
// { dg-scan-dump sidecheck {^  independent: [1-9]} }
#include <assert.h>

void scale(float *x, int n, int size) {
  for (int i = 0; i < n; i++) { // { dg-vectorized }
    assert(i < size);           // { dg-note "check hoisted out of the loop on line 13" }
    x[i] *= 2;
  }
}

// One query for the dependence analysis, and one that only the Omega test can prove.
void clear_after_header(int *cells, int n) {
  for (int i = 1; i < n; i++)
    for (int j = 0; j < i; j++) {
      assert(i + j < 2 * n - 2); // { dg-placement proved }
      assert(i + j < cells[0]);  // { dg-placement hoisted }
      cells[i + j] = 0;
    }
}
