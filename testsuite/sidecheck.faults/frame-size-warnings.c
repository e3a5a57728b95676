// SPDX-License-Identifier: GPL-3.0-or-later
// The operands of a scan draw no warning about their size or their frame's.
// { dg-options "-O2 -ffp-contract=off -Wlarger-than=48 -Wframe-larger-than=32 -Wstack-usage=64 -Werror" }
// { dg-scan-dump sidecheck "sidecheck_ahead_begin" }
#define CHECK(condition) ((condition) ? (void)0 : __builtin_trap())
#include "support/mesh.h"

double total(const struct mesh *m) {
  return gather(m, 0);
}
