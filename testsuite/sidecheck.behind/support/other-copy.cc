// SPDX-License-Identifier: GPL-3.0-or-later
#include "ascends.h"

template bool ascends(const int *, int);
