// SPDX-License-Identifier: GPL-3.0-or-later
// Estimates what a job saves, and what sending and joining it cost.
#pragma once

#include "plan/behind/plan.h"

namespace sidecheck::behind {

// The room that a value of TYPE takes in a job, in words; a fraction for a narrow one.
double words_in(tree type);
// What sending OPERAND is charged for: at least one word.
double operand_words(tree operand);

// The cycles that STATEMENT of the slice takes, for each time that the region is entered.
double cycles_in(const FunctionInfo &info, const Predicate &predicate, gimple *statement);
// The same for the whole slice.
double saved_cycles(const FunctionInfo &info, const Predicate &predicate);

// What it costs to write the operands and the variables of PREDICATE.
double operand_cycles(const Predicate &predicate);
// What JOB costs to send, apart from its operands and variables.
double handover_cycles(const Job &job);
// What waking the helper adds to that, if JOB is known to find it asleep.
double waking_cycles(const Job &job);
// How long the main thread waits for JOB, or runs it itself, for want of other work.
double waiting_cycles(const Job &job);
// For each of JOB's joins, how often it finds the job pending, for each call of the function.
std::vector<double> waiting_runs(const FunctionInfo &info, const Job &job);
// What one execution of JOIN costs when nothing is pending.
double idle_cycles(const Join &join);

} // namespace sidecheck::behind
