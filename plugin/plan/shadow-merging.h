// SPDX-License-Identifier: GPL-3.0-or-later
// Thins out the tests of AddressSanitizer that no guard of a loop speaks for.
//
//   test(&p->x); ...        dirty = the shadow of p->x to p->z;
//   test(&p->y); ...   =>   if (dirty) test(&p->x); ...
//   test(&p->z); ...        if (dirty) test(&p->y); ...
//   test(&p->x);            if (dirty) test(&p->z); ...
//
// Each test that may fail stays in its place, so reports keep their order.
#pragma once

#include "plan/ledger.h"

namespace sidecheck {

// Tests of neighbouring bytes. The first comes before the others on every path, and nothing
// between them changes the shadow.
struct ShadowGroup {
  std::vector<Check> members;
  long start, end; // Of those bytes, from the address that the first tests.
  // Each member tests one whole granule, at a multiple of its size from the first.
  bool is_of_granules;
};

struct ShadowMergingPlan {
  std::vector<Check> implied; // By an earlier test.
  std::vector<ShadowGroup> groups;
};

// Plans for the open checks of LEDGER, and records there where they go.
ShadowMergingPlan plan_shadow_merging(function *fun, const Options &options, Ledger &ledger);

} // namespace sidecheck
