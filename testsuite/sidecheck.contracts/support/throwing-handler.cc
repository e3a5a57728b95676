// SPDX-License-Identifier: GPL-3.0-or-later
// { dg-require gcc>=16 }
#include <contracts>

void handle_contract_violation(const std::contracts::contract_violation &violation) {
  throw violation.location().line();
}
