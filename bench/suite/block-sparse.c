// SPDX-License-Identifier: GPL-3.0-or-later
// Elastic waves in a mesh: a symmetric sparse product of 3x3 blocks, of which only the upper
// triangle is stored.
// on: -O2
// off: -O2 -DNDEBUG
// shape: loops
// target: 1.30
#include "checked-array.h"
#include "suite.h"

// The first block of each row is the diagonal one.
struct stiffness {
  int nodes;
  struct ints row_start, column;
  struct reals blocks;
};

#define ENTRY(k, block, i, j) REAL(&(k)->blocks, 9L * (block) + 3 * (i) + (j))

__attribute__((noinline)) void multiply(struct reals *y, const struct stiffness *k,
                                        const struct reals *x) {
  for (int row = 0; row < k->nodes; row++) {
    int first = INT(&k->row_start, row), last = INT(&k->row_start, row + 1);
    double x0 = REAL(x, 3 * row), x1 = REAL(x, 3 * row + 1), x2 = REAL(x, 3 * row + 2);
    double sum0 = 0, sum1 = 0, sum2 = 0;
    for (int b = first; b < last; b++) {
      int c = 3 * INT(&k->column, b);
      sum0 += ENTRY(k, b, 0, 0) * REAL(x, c) + ENTRY(k, b, 0, 1) * REAL(x, c + 1) +
              ENTRY(k, b, 0, 2) * REAL(x, c + 2);
      sum1 += ENTRY(k, b, 1, 0) * REAL(x, c) + ENTRY(k, b, 1, 1) * REAL(x, c + 1) +
              ENTRY(k, b, 1, 2) * REAL(x, c + 2);
      sum2 += ENTRY(k, b, 2, 0) * REAL(x, c) + ENTRY(k, b, 2, 1) * REAL(x, c + 1) +
              ENTRY(k, b, 2, 2) * REAL(x, c + 2);
      if (b == first)
        continue;
      REAL(y, c) += ENTRY(k, b, 0, 0) * x0 + ENTRY(k, b, 1, 0) * x1 + ENTRY(k, b, 2, 0) * x2;
      REAL(y, c + 1) += ENTRY(k, b, 0, 1) * x0 + ENTRY(k, b, 1, 1) * x1 + ENTRY(k, b, 2, 1) * x2;
      REAL(y, c + 2) += ENTRY(k, b, 0, 2) * x0 + ENTRY(k, b, 1, 2) * x1 + ENTRY(k, b, 2, 2) * x2;
    }
    REAL(y, 3 * row) += sum0;
    REAL(y, 3 * row + 1) += sum1;
    REAL(y, 3 * row + 2) += sum2;
  }
}

// Joins each node of a cube to seven of the nodes after it.
static struct stiffness assemble(int side) {
  int nodes = side * side * side, count = 0;
  unsigned seed = side;
  struct stiffness k = {nodes, ints_new(nodes + 1), ints_new(8L * nodes), reals_new(72L * nodes)};
  for (int row = 0; row < nodes; row++) {
    for (int corner = 0; corner < 8; corner++) {
      int other = row + corner % 2 + corner / 2 % 2 * side + corner / 4 * side * side;
      if (other >= nodes)
        continue;
      for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
          ENTRY(&k, count, i, j) = corner == 0 ? 5 * (i == j) : -.1 * next_fraction(&seed);
      INT(&k.column, count++) = other;
    }
    INT(&k.row_start, row + 1) = count;
  }
  return k;
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 20, 400, 2200);
  volatile int side = 12;
  struct stiffness k = assemble(side);
  int n = 3 * k.nodes;
  struct reals x = reals_new(n), v = reals_new(n), force = reals_new(n);
  for (int i = 0; i < n; i++)
    REAL(&x, i) = i % 7 - 3;
  for (int step = 0; step < run.passes; step++) {
    if (step == run.faulty_pass)
      INT(&k.column, 5001) = k.nodes; // Fault: a block in a missing column.
    multiply(&force, &k, &x);
    for (int i = 0; i < n; i++) {
      REAL(&v, i) -= .05 * REAL(&force, i);
      REAL(&x, i) += .05 * REAL(&v, i);
      REAL(&force, i) = 0;
    }
  }
  double energy = 0;
  for (int i = 0; i < n; i++)
    energy += REAL(&v, i) * REAL(&v, i);
  printf("%.4e\n", energy);
  reals_free(&x), reals_free(&v), reals_free(&force);
  ints_free(&k.row_start), ints_free(&k.column), reals_free(&k.blocks);
  return 0;
}
