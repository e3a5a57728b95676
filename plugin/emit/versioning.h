// SPDX-License-Identifier: GPL-3.0-or-later
// Makes a loop's check-free copy. The loop's own blocks become that copy, so that the statements
// which plans name stay valid; the new blocks are the fallback, with every check.
//
// These functions leave SSA form and dominators to finish_changes(), so that one update serves all
// the loops of a round. Those loops must be disjoint.
#pragma once

#include "plan/hoist.h"

namespace sidecheck {

// Copies NEST, and returns the copy, which nothing enters yet. It will take over with the given
// PROBABILITY. Needs dominators, so copy all of a round's loops before anything else.
// While INSPECT runs, get_bb_copy() maps the loop's blocks to the copy's.
Loop *copy_loop(
    Loop *nest, profile_probability probability, const std::function<void()> &inspect = [] {});

// Makes FROM, which has no successor yet, enter FALLBACK. If it comes from within the original
// loop, the fallback resumes with the iteration that has begun there.
void enter_fallback(basic_block from, Loop *fallback, Loop *resumed);

// How often PLAN's guard is taken to fail. If a correct program may fail it, that is often enough
// to keep the fallback optimised for speed, as the plain build's loop is.
profile_probability fallback_probability(const HoistPlan &plan);

// FALLBACK is the copy of the plan's loop, if it needs one.
void emit_hoist(const HoistPlan &plan, Loop *fallback);

// Keeps STORE from being vectorised, by making it volatile: no other way holds for one statement.
// That makes it a fence, so do it last.
void keep_scalar(gimple *store);

void remove_check(const Check &check);

// Brings SSA form, the CFG, dominators and loops up to date.
void finish_changes(function *fun);

} // namespace sidecheck
