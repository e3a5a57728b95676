// SPDX-License-Identifier: GPL-3.0-or-later
// A contract is reported at its own line, whatever its predicate.
// { dg-require gcc>=16 }
// { dg-options "-O2 -std=c++26 -fcontract-evaluation-semantic=enforce" }
// { dg-options "-O2 -g -std=c++26 -fcontract-evaluation-semantic=quick_enforce" }
// { dg-options "-O1 -std=c++26 -fcontract-evaluation-semantic=observe" }

bool may_throw(int value);

// clang-format off
int declared_first(bool flag, const int *pointer)
    pre(flag)     // { dg-placement main }
    pre(pointer); // { dg-placement main }

int declared_first(bool flag, const int *pointer) {
  return flag ? *pointer : 0;
} // { dg-placement none }

template <typename Number> struct Box {
  explicit Box(Number initial)
      pre(may_throw(initial)) // { dg-placement main }
      : value(initial) {}

  Number twice() const
      post(result: result != 6) { // { dg-placement main }
    return [this] {
      contract_assert(value != 5); // { dg-placement main }
      return value * 2;
    }(); // { dg-placement none }
  } // { dg-placement none }

  Number value;
};
// clang-format on

int use(int value) {
  return Box<int>(value).twice();
}
