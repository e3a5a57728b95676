// SPDX-License-Identifier: GPL-3.0-or-later
// Lets tests and benchmarks state constraints as text: "0 <= i < n, x = 2*i + 2^32*k".
#pragma once

#include "dependence/dependence.h"
#include "omega/system.h"

#include <string>
#include <vector>

namespace sidecheck::test {

// Adds FORM == 0.
void add_equality(omega::System &system, const omega::Form &form);

// Numbers variables in order of appearance.  Malformed text throws std::invalid_argument.
class Notation {
public:
  unsigned variable(const std::string &name);
  // From "i, j".
  std::vector<unsigned> variables(const std::string &list);

  omega::Form form(const std::string &text);
  // In a product of variables, all but the last are the stride.
  dependence::Subscript subscript(const std::string &text);
  // Each form is >= 0; an equality gives two.
  std::vector<omega::Form> constraints(const std::string &text);
  omega::System system(const std::string &text);

  dependence::Access read(const std::string &counters, const std::string &domain,
                          const std::string &subscripts, unsigned long size = 1);
  // Positioned after any read.
  dependence::Access write(const std::string &counters, const std::string &domain,
                           const std::string &subscripts, unsigned long size = 1);

private:
  std::vector<std::string> names_;
};

} // namespace sidecheck::test
