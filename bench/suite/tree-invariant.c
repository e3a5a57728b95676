// SPDX-License-Identifier: GPL-3.0-or-later
// An order book in a treap, whose order, priorities and sizes are asserted recursively after each
// change. A quote is priced between changes.
// on: -O2
// off: -O2 -DNDEBUG
// target: 1.20 of the two-core limit
#include "suite.h"

#include <assert.h>
#include <limits.h>
#include <stdbool.h>

struct node {
  struct node *child[2];
  int key, size;
  unsigned priority;
};

static int size_of(const struct node *tree) {
  return tree ? tree->size : 0;
}

static struct node *resized(struct node *tree) {
  tree->size = 1 + size_of(tree->child[0]) + size_of(tree->child[1]);
  return tree;
}

static inline bool valid(const struct node *tree, int low, int high, unsigned ceiling) {
  if (!tree)
    return true;
  return low <= tree->key && tree->key <= high && tree->priority <= ceiling &&
         tree->size == 1 + size_of(tree->child[0]) + size_of(tree->child[1]) &&
         valid(tree->child[0], low, tree->key, tree->priority) &&
         valid(tree->child[1], tree->key, high, tree->priority);
}

static struct node *insert(struct node *tree, struct node *node) {
  if (!tree)
    return resized(node);
  int side = node->key > tree->key;
  struct node *below = tree->child[side] = insert(tree->child[side], node);
  if (below->priority <= tree->priority)
    return resized(tree);
  tree->child[side] = below->child[!side];
  below->child[!side] = resized(tree);
  return resized(below);
}

static struct node *remove_lowest(struct node *tree, struct node **lowest) {
  if (!tree->child[0]) {
    *lowest = tree;
    return tree->child[1];
  }
  tree->child[0] = remove_lowest(tree->child[0], lowest);
  return resized(tree);
}

// The value of an option on the order, by a binomial lattice.
static double quote(double price, int steps) {
  double value[128];
  for (int i = 0; i <= steps; i++)
    value[i] = i * 2 > steps ? price * (i * 2 - steps) / steps : 0;
  for (int level = steps; level > 0; level--)
    for (int i = 0; i < level; i++)
      value[i] = .499 * (value[i] + value[i + 1]);
  return value[0];
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 400, 5000, 25000);
  volatile int orders = 1000, lattice_steps = 120;
  int n = orders, steps = lattice_steps;
  unsigned seed = n;
  struct node *nodes = calloc(n, sizeof *nodes), *book = NULL;
  for (int i = 0; i < n; i++) {
    nodes[i].key = next_random(&seed) % 100000;
    nodes[i].priority = next_random(&seed);
    book = insert(book, &nodes[i]);
  }
  double total = 0;
  for (int trade = 0; trade < run.passes; trade++) {
    if (trade == run.faulty_pass)
      book->key = -1; // Fault: a key changed in place.
    struct node *order;
    book = remove_lowest(book, &order);
    int price = order->key + next_random(&seed) % 100000;
    *order = (struct node){.key = price, .priority = next_random(&seed)};
    book = insert(book, order);
    assert(valid(book, 0, INT_MAX, UINT_MAX));
    total += quote(price, steps);
  }
  printf("%.6e\n", total);
  free(nodes);
  return 0;
}
