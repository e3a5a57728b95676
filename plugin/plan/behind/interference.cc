// SPDX-License-Identifier: GPL-3.0-or-later
#include "plan/behind/interference.h"

#include "model/memory/aliasing.h"
#include "support/containers.h"

namespace sidecheck::behind {

// In the program nothing follows a failure path, so no dependence starts there. Yet the path runs
// late, after the writes that have overtaken its check.
bool Interference::can_analyse(const Predicate &predicate, const Access &read,
                               const Access &write) const {
  constexpr size_t steps_per_query = 100;
  return read.reference && write.reference &&
         !has(predicate.failure_blocks, gimple_bb(read.statement)) && info_.spend(steps_per_query);
}

bool Interference::may_depend(const Access &source, const Access &sink) {
  if (flow_.may_depend(source.statement, sink.statement))
    return true;
  independent_.emplace(source.statement, sink.statement);
  return false;
}

bool Interference::must_precede(const Predicate &predicate, const Access &read,
                                const Access &write) {
  return may_disturb(write, read) &&
         (!can_analyse(predicate, read, write) || may_depend(read, write));
}

bool Interference::must_follow(const Predicate &predicate, const Access &read,
                               const Access &write) {
  return may_feed(write, read) && (!can_analyse(predicate, read, write) || may_depend(write, read));
}

} // namespace sidecheck::behind
