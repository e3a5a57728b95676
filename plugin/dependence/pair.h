// SPDX-License-Identifier: GPL-3.0-or-later
// The constraints under which one execution of a source and one of a sink touch the same memory.
#pragma once

#include "dependence/dependence.h"
#include "omega/system.h"

#include <map>
#include <vector>

namespace sidecheck::dependence {

using omega::Entry;
using omega::Integer;
using omega::Interval;
using omega::Row;
using omega::Sum;

// The coefficient, never zero, of each product of variables.  Factors are sorted.
using Polynomial = std::map<std::vector<unsigned>, Integer>;

// One dimension in which a stride is a symbol: the accesses overlap if the value is in the range.
struct StridedDimension {
  Polynomial value;
  Interval range;
};

// Variables are numbered densely: the source's counters, the sink's, then locals and symbols.
struct Pair {
  Pair(const Access &source, const Access &sink);

  bool is_counter(unsigned variable) const { return variable < counters; }
  static unsigned source_counter(unsigned loop) { return loop; }
  unsigned sink_counter(unsigned loop) const { return source_depth + loop; }
  // The sink's iteration of a shared loop minus the source's.
  Sum distance(unsigned loop) const {
    return {{source_counter(loop), -1}, {sink_counter(loop), 1}};
  }
  unsigned add_variable();
  // Both domains, without the dimensions.
  omega::System domain_system() const;

  unsigned source_depth;
  unsigned counters;
  unsigned shared_loops;
  bool source_is_first; // Within one iteration.

  omega::Box box;
  std::vector<Row> domain;     // What the box cannot say.
  std::vector<Row> dimensions; // Each says that the subscripts overlap.
  std::vector<StridedDimension> strided_dimensions;
  bool exact = true; // False once a constraint has been weakened or left out.
};

} // namespace sidecheck::dependence
