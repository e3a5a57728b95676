// SPDX-License-Identifier: GPL-3.0-or-later
// With `prove` disabled, no check is reported as proved.
// { dg-sidecheck "--disable=prove" }
// { dg-run pass 1 2 3 }
// { dg-run fault 1 2 2 }
#include <assert.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int a = atoi(argv[1]), b = atoi(argv[2]), c = atoi(argv[3]);
  assert(a < b);      // { dg-placement main }
  assert(b < c);      // { dg-placement main }
  assert(c - a >= 2); // { dg-placement main }
}
