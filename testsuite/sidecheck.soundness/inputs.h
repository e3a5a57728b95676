// SPDX-License-Identifier: GPL-3.0-or-later
// Each test here has an input that goes wrong if one condition of the analysis is dropped.
// differential/mutations.py drops them in turn.
#pragma once

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#define KERNEL __attribute__((noipa))
#define ARGUMENT(n) (assert((n) < argc), strtol(argv[n], NULL, 0))
