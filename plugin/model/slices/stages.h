// SPDX-License-Identifier: GPL-3.0-or-later
// Finds where a predicate can be divided between two threads.
//
// Most costly predicates say "all of these hold": a loop that is left early only to fail, or calls
// joined by `&&`. In a correct program each iteration and each call is reached, whatever the others
// do, so they can be evaluated in any order.
#pragma once

#include "model/slices/predicate.h"

namespace sidecheck::behind {

// A loop, with one unit of work for each iteration, or else a call.
struct Stage {
  class loop *loop = nullptr;
  gcond *test = nullptr; // Ends the loop after `trips` iterations,
  bool leaves_if = true; // when it yields this.
  tree trips = NULL_TREE;
  edge entry = nullptr, latch = nullptr;
  std::vector<std::pair<gphi *, tree>> steps; // All that one iteration takes from the last.

  gcall *call = nullptr;
  tree passing = NULL_TREE; // Stands for every result with which the predicate can pass.
};

// Returns the stages in program order.
std::vector<Stage> stages_of(const FunctionInfo &info, const Predicate &predicate);

} // namespace sidecheck::behind
