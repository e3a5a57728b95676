// SPDX-License-Identifier: GPL-3.0-or-later
// A fiber that resumes on another thread uses that thread's buffer, though GCC may keep the first
// one's thread pointer in a register.
// { dg-options "-O2 -pthread" }
// { dg-run fault }
// { dg-run fault 1 }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=always" }
// { dg-sidecheck "" "helper=off" }
// { dg-sidecheck "--mode=exact" }
// { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
// { dg-scan-dump sidecheck "lazy" }
#include "support/fiber.h"
