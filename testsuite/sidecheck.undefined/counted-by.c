// SPDX-License-Identifier: GPL-3.0-or-later
// The bound of a flexible array is the member that `counted_by` names, which a loop may change.
// { dg-require gcc>=15 }
// { dg-options "-O2 -fsanitize=bounds" }
// { dg-options "-O3 -fsanitize=undefined -fno-sanitize-recover=all" }
// { dg-run pass sum 100 100 }
// { dg-run fault sum 100 101 }
// { dg-run fault sum -1 1 }
// { dg-run pass shrink 100 50 }
// { dg-run fault shrink 100 51 }
#include "../lib/kernels.h"

struct packet {
  int count;
  unsigned data[] __attribute__((counted_by(count)));
};

KERNEL unsigned sum(struct packet *packet, int n) {
  unsigned total = 0;
  for (int i = 0; i < n; i++)
    total += packet->data[i]; // { dg-kind bounds hoisted }
  return total;
}

KERNEL unsigned shrink(struct packet *packet, int *count, int n) {
  unsigned total = 0;
  for (int i = 0; i < n; i++) {
    total += packet->data[i];
    --*count;
  }
  return total;
}

int main(int argc, char **argv) {
  start(argv);
  struct packet *packet = (struct packet *)ints(200);
  packet->count = number(1);
  if (is_case("sum"))
    show(sum(packet, number(2)));
  if (is_case("shrink"))
    show(shrink(packet, &packet->count, number(2)));
}
