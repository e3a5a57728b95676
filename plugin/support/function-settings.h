// SPDX-License-Identifier: GPL-3.0-or-later
// State that lasts only until GCC's passes over the current function end.
#pragma once

#include "support/gcc.h"

namespace sidecheck {

// What is to be undone then, oldest first.
inline std::vector<std::function<void()>> undoings;

template <class Value> void set_for_function(Value &setting, Value value) {
  undoings.emplace_back([&setting, old = std::exchange(setting, value)] { setting = old; });
}

template <class Set> void insert_for_function(Set &set, typename Set::value_type member) {
  if (set.empty())
    undoings.emplace_back([&set] { set.clear(); });
  set.insert(member);
}

inline void undo_function_settings() {
  for (; !undoings.empty(); undoings.pop_back())
    undoings.back()();
}

} // namespace sidecheck
