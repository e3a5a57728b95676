// SPDX-License-Identifier: GPL-3.0-or-later
// An unbounded integer that allocates nothing while it fits 128 bits.  Type bounds near 2^64 are in
// almost every query, so one machine word is too narrow and mpz_class alone too slow.
#pragma once

#include <gmpxx.h>
#include <memory>

namespace sidecheck::omega {

class Integer {
public:
  Integer(long value = 0) : small_(value) {} // NOLINT(google-explicit-constructor)
  explicit Integer(const mpz_class &value);
  Integer(const Integer &other)
      : small_(other.small_), big_(other.big_ ? other.clone() : nullptr) {}
  Integer(Integer &&) noexcept = default;
  Integer &operator=(const Integer &other) { return *this = Integer(other); }
  Integer &operator=(Integer &&) noexcept = default;
  ~Integer() = default;

  mpz_class to_mpz() const;
  int sign() const { return big_ ? sgn(*big_) : int(small_ > 0) - int(small_ < 0); }
  bool is_unit() const { return small_ == 1 || small_ == -1; }
  // The words held on the heap: a measure of what arithmetic on this value costs.
  unsigned long heap_words() const { return big_ ? mpz_size(big_->get_mpz_t()) : 0; }

  friend Integer operator+(const Integer &a, const Integer &b) {
    Wide sum = 0;
    if (a.big_ || b.big_ || __builtin_add_overflow(a.small_, b.small_, &sum) || sum == excluded)
      return apply(mpz_add, a, b);
    return from_wide(sum);
  }
  friend Integer operator*(const Integer &a, const Integer &b) {
    Wide product = 0;
    if (a.big_ || b.big_ || __builtin_mul_overflow(a.small_, b.small_, &product) ||
        product == excluded)
      return apply(mpz_mul, a, b);
    return from_wide(product);
  }
  friend Integer operator-(const Integer &a) {
    return a.big_ ? apply(mpz_sub, 0, a) : from_wide(-a.small_);
  }
  friend Integer operator-(const Integer &a, const Integer &b) { return a + -b; }

  friend bool operator==(const Integer &a, const Integer &b) {
    return a.big_ || b.big_ ? compare(a, b) == 0 : a.small_ == b.small_;
  }
  friend bool operator<(const Integer &a, const Integer &b) {
    return a.big_ || b.big_ ? compare(a, b) < 0 : a.small_ < b.small_;
  }
  friend bool operator!=(const Integer &a, const Integer &b) { return !(a == b); }
  friend bool operator>(const Integer &a, const Integer &b) { return b < a; }
  friend bool operator<=(const Integer &a, const Integer &b) { return !(b < a); }
  friend bool operator>=(const Integer &a, const Integer &b) { return !(a < b); }

  friend Integer abs(const Integer &a) { return a.sign() < 0 ? -a : a; }
  // Never negative; gcd(0, 0) is 0.
  friend Integer gcd(const Integer &a, const Integer &b);
  // B must not be zero.
  friend Integer floor_div(const Integer &a, const Integer &b);
  friend Integer ceil_div(const Integer &a, const Integer &b) { return -floor_div(-a, b); }

private:
  __extension__ using Wide [[gnu::aligned(8)]] = __int128;
  // The least Wide counts as big, so that negation and division cannot overflow.
  static constexpr Wide excluded = -(Wide(1) << 126) * 2;

  static Integer from_wide(Wide value) {
    Integer result;
    result.small_ = value;
    return result;
  }
  static Integer apply(void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), const Integer &a,
                       const Integer &b);
  static int compare(const Integer &a, const Integer &b);
  std::unique_ptr<mpz_class> clone() const;

  Wide small_ = 0;                 // Zero while big_ is set.
  std::unique_ptr<mpz_class> big_; // Set only if the value does not fit.
};

} // namespace sidecheck::omega
