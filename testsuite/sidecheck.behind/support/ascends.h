// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cassert>

template <typename Cell> __attribute__((noinline)) bool ascends(const Cell *cells, int size) {
  for (int i = 1; i < size; i++) {
    assert(cells[i] >= 0);
    if (cells[i - 1] > cells[i])
      return false;
  }
  return true;
}
