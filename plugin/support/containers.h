// SPDX-License-Identifier: GPL-3.0-or-later
// What C++17 lacks for vectors. No GCC header.
#pragma once

#include <algorithm>
#include <vector>

namespace sidecheck {

template <class Item, class Wanted> bool has(const std::vector<Item> &items, const Wanted &wanted) {
  return std::find(items.begin(), items.end(), wanted) != items.end();
}

// As in C++20.
template <class Item, class Predicate> void erase_if(std::vector<Item> &items, Predicate drop) {
  items.erase(std::remove_if(items.begin(), items.end(), drop), items.end());
}

} // namespace sidecheck
