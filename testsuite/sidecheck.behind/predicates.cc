// SPDX-License-Identifier: GPL-3.0-or-later
// Whole predicates, as the assignment places them: inlined loops, calls and recursion.
// { dg-options "-O2" }
// { dg-options "-O2 -g -D_GLIBCXX_ASSERTIONS" }
// { dg-run pass }
// { dg-run fault table }
// { dg-run fault heap }
// { dg-run fault tree }
// { dg-run fault count }
// { dg-run fault range }
// { dg-run fault map }
// { dg-run fault copy }
// { dg-sidecheck "--disable=prove,hoist,ahead" "helper=always" helper }
// { dg-sidecheck "" "helper=always" helper }
// { dg-sidecheck "" }
// { dg-sidecheck "--disable=assign --mode=relaxed" "helper=always" helper }
// { dg-scan-dump sidecheck "sidecheck_min_job_cycles" }
#include "support/scenario.h"

#include <algorithm>
#include <cstdio>
#include <map>
#include <numeric>
#include <vector>

static NOINLINE double work(double x, int steps) {
  for (int step = 0; step < steps; step++)
    x = x * .99 + .01;
  return x;
}

NOINLINE long look_up(const std::vector<int> &table, int queries) {
  assert(std::is_sorted(table.begin(), table.end())); // { dg-placement behind "in place" }
  long sum = 0;
  for (int query = 0; query < queries; query++)
    sum += std::lower_bound(table.begin(), table.end(), query) - table.begin();
  return sum;
}

NOINLINE double in_range(const std::vector<int> &table, int limit, int steps) {
  auto is_small = [&](int value) { return value < limit; };
  assert(std::all_of(table.begin(), table.end(), is_small)); // { dg-placement behind }
  return 2 * work(limit, steps);
}

NOINLINE double settle(std::map<int, int> &accounts, int steps) {
  auto in_credit = [](const auto &account) { return account.second >= 0; };
  assert(std::all_of(accounts.begin(), accounts.end(), in_credit)); // { dg-placement behind }
  double total = work(1, steps);
  accounts.rbegin()->second = ~accounts.rbegin()->second;
  return total;
}

NOINLINE double compare(const int *table, const int *copy, size_t size, int steps) {
  assert(std::equal(table, table + size, copy)); // { dg-placement behind }
  return 2 * work(2, steps);
}

static bool is_heap(const int *heap, size_t size) {
  for (size_t i = 1; i < size; i++)
    if (heap[i] > heap[(i - 1) / 2])
      return false;
  return true;
}

NOINLINE double drain(int *heap, size_t size, int steps, size_t faulty_size) {
  double total = 0;
  for (; size > 1; size--) {
    std::pop_heap(heap, heap + size);
    heap[0] -= size == faulty_size ? 1000 : 0;
    assert(is_heap(heap, size - 1)); // { dg-placement behind }
    total += work(heap[0], steps);
  }
  return total;
}

struct Node {
  Node *left, *right;
  int key;
};

static bool is_ordered(const Node *tree, int low, int high) {
  return !tree ||
         (low <= tree->key && tree->key <= high && is_ordered(tree->left, low, tree->key) &&
          is_ordered(tree->right, tree->key, high));
}

static NOINLINE bool count_nodes(const Node *tree, int *count) {
  *count += tree != nullptr;
  return !tree || (count_nodes(tree->left, count) && count_nodes(tree->right, count));
}

static inline bool has_size(const Node *tree, int size) {
  int count = 0;
  return count_nodes(tree, &count) && count == size;
}

NOINLINE double grow(Node *nodes, int size, int steps, int disordered, int miscounted) {
  double total = 0;
  for (int i = 1; i < size; i++) {
    Node **link = nodes[i].key < nodes->key ? &nodes->left : &nodes->right;
    while (*link)
      link = nodes[i].key < (*link)->key ? &(*link)->left : &(*link)->right;
    *link = &nodes[i];
    nodes[i].key -= i == disordered ? 5000 : 0;
    int expected = i + (i == miscounted ? 0 : 1);
    assert(is_ordered(nodes, 0, 1000)); // { dg-placement behind }
    assert(has_size(nodes, expected));  // { dg-placement behind }
    total += work(i, steps);
  }
  return total;
}

int main(int argc, char **argv) {
  start(argc, argv);
  int size = opaque(500), steps = opaque(300);
  std::vector<int> table(size);
  std::iota(table.begin(), table.end(), 0);
  table.back() -= is("table") ? 2 : 0;
  std::printf("%ld\n", look_up(table, steps));
  std::printf("%.3f\n", in_range(table, size - is("range"), steps));

  std::map<int, int> accounts;
  for (int key : table)
    accounts[key] = key == size - 1 && is("map") ? -1 : key;
  std::printf("%.3f\n", settle(accounts, steps));
  std::vector<int> copy = table;
  copy.back() += is("copy");
  std::printf("%.3f\n", compare(table.data(), copy.data(), copy.size(), steps));

  std::make_heap(table.begin(), table.end());
  std::printf("%.3f\n", drain(table.data(), table.size(), steps, is("heap") ? 400 : 0));

  std::vector<Node> nodes;
  for (int i = 0; i < size; i++)
    nodes.push_back({nullptr, nullptr, (500 + i * 337) % 1000});
  std::printf("%.3f\n", grow(nodes.data(), size, steps, is("tree") * 77, is("count") * 99));
}
