// SPDX-License-Identifier: GPL-3.0-or-later
// These options make GCC keep the thread pointer in a register on x86-64 too.
// { dg-options "-O2 -pthread -mno-tls-direct-seg-refs" }
// { dg-options "-O2 -pthread -mno-tls-direct-seg-refs -masm=intel -fPIC" }
// { dg-require x86_64 }
// { dg-run fault }
// { dg-run fault 1 }
// { dg-sidecheck "" }
// { dg-sidecheck "" "helper=always" }
// { dg-sidecheck "" "helper=off" }
// { dg-sidecheck "--mode=exact" }
// { dg-sidecheck "--disable=prove,hoist,assign" "helper=always" }
// { dg-scan-dump sidecheck "lazy" }
#include "support/fiber.h"
