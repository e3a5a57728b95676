// SPDX-License-Identifier: GPL-3.0-or-later
// What is known about the results of operations that are not polynomials.
#include "model/values/values.h"

namespace sidecheck {
namespace {

constexpr Fact::Quality loose = Fact::Quality::loose;

// QUOTIENT is the floor of DIVIDEND / DIVISOR, given the preconditions.
std::list<Fact> floor_facts(const Polynomial &quotient, const Polynomial &dividend,
                            const Polynomial &divisor,
                            const std::vector<Precondition> &preconditions) {
  Polynomial remainder = dividend - divisor * quotient;
  return {{remainder, preconditions}, {divisor - 1 - remainder, preconditions}};
}

// K if MASK clears just the lowest K bits.
std::optional<unsigned> cleared_low_bits(tree mask) {
  if (TREE_CODE(mask) != INTEGER_CST)
    return std::nullopt;
  int bits = wi::exact_log2(-wi::to_wide(mask));
  if (bits < 0 || 2 * bits >= static_cast<int>(TYPE_PRECISION(TREE_TYPE(mask))))
    return std::nullopt;
  return bits;
}

} // namespace

Atom Values::describe(const Operation &operation) {
  if (!operation.second && operation.code != ABS_EXPR)
    return {};
  Atom atom;
  if (operation.code == COND_EXPR) {
    atom.cases = {{value(operation.second)}, {value(operation.third)}};
    return atom;
  }
  Polynomial a = value(operation.first), b = operation.second ? value(operation.second) : -a;
  Polynomial self = Polynomial::of(atoms_.size());
  bool is_unsigned = TYPE_UNSIGNED(TREE_TYPE(operation.first));
  // An unsigned division that has been done had a positive divisor.
  std::vector<Precondition> natural, positive;
  if (!is_unsigned) {
    positive = {{b - 1}};
    natural = {{a}, {b - 1}};
  }

  switch (operation.code) {
  case MIN_EXPR:
    atom.facts = {{a - self}, {b - self}};
    atom.cases = {{a, {{b - a}}}, {b, {{a - b}}}};
    break;
  case ABS_EXPR:
    if (!TYPE_OVERFLOW_UNDEFINED(TREE_TYPE(operation.first)))
      break;
    [[fallthrough]];
  case MAX_EXPR:
    atom.facts = {{self - a}, {self - b}};
    atom.cases = {{a, {{a - b}}}, {b, {{b - a}}}};
    break;
  case EXACT_DIV_EXPR:
    atom.facts = {{a - b * self}, {b * self - a}};
    break;
  case TRUNC_DIV_EXPR:
    atom.facts = floor_facts(self, a, b, natural);
    // A positive quotient was rounded down.
    if (!is_unsigned && b.is_constant() && b.constant() > 0)
      atom.facts.push_back({a - b * self, {{self - 1}}, loose});
    if (!b.is_constant()) {
      atom.facts.push_back({self, natural, loose});
      atom.facts.push_back({a - self, natural, loose});
      atom.facts.push_back({b - 1, positive});
    }
    break;
  case FLOOR_DIV_EXPR:
    atom.facts = floor_facts(self, a, b, positive);
    break;
  case TRUNC_MOD_EXPR:
    atom.facts = {{self, natural}, {b - 1 - self, positive}, {a - self, natural, loose}};
    break;
  case FLOOR_MOD_EXPR:
    atom.facts = {{self, positive}, {b - 1 - self, positive}};
    break;
  case RSHIFT_EXPR:
    if (b.is_constant() && b.constant() >= 0 && b.constant() < 64)
      atom.facts = floor_facts(self, a, power_of_two(b.constant().get_ui()), {});
    else
      atom.facts = {{self, {{a}}}, {a - self, {{a}}, loose}};
    break;
  case BIT_AND_EXPR:
    if (auto bits = cleared_low_bits(operation.second))
      atom.facts = {{a - self}, {self - a + Polynomial(power_of_two(*bits) - 1)}};
    else
      atom.facts = {{self, {{b}}},
                    {b - self, {{b}}},
                    {self, {{a}}, loose},
                    {a - self, {{a}}, b.is_constant() ? loose : Fact::Quality::sharp}};
    break;
  case BIT_IOR_EXPR:
  case BIT_XOR_EXPR:
    atom.facts = {{self, {{a}, {b}}}, {a + b - self, {{a}, {b}}, loose}};
    break;
  default:
    break;
  }
  return atom;
}

} // namespace sidecheck
