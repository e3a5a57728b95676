// SPDX-License-Identifier: GPL-3.0-or-later
#include "omega/integer.h"

#include <utility>

namespace sidecheck::omega {

constexpr unsigned word_bits = 64;
static_assert(GMP_NUMB_BITS == word_bits && sizeof(long) == sizeof(mp_limb_t));

Integer::Integer(const mpz_class &value) {
  const mpz_srcptr raw = value.get_mpz_t();
  if (mpz_size(raw) > 2 || mpz_getlimbn(raw, 1) >> (word_bits - 1) != 0) {
    big_ = std::make_unique<mpz_class>(value);
    return;
  }
  const Wide magnitude = Wide(mpz_getlimbn(raw, 1)) << word_bits | mpz_getlimbn(raw, 0);
  small_ = sgn(value) < 0 ? -magnitude : magnitude;
}

mpz_class Integer::to_mpz() const {
  if (big_)
    return *big_;
  if (small_ == long(small_))
    return long(small_);
  return (mpz_class(long(small_ >> word_bits)) << word_bits) + static_cast<unsigned long>(small_);
}

std::unique_ptr<mpz_class> Integer::clone() const {
  return std::make_unique<mpz_class>(*big_);
}

Integer Integer::apply(void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), const Integer &a,
                       const Integer &b) {
  mpz_class result;
  operation(result.get_mpz_t(), a.to_mpz().get_mpz_t(), b.to_mpz().get_mpz_t());
  return Integer(result);
}

int Integer::compare(const Integer &a, const Integer &b) {
  if (a.big_ && b.big_)
    return cmp(*a.big_, *b.big_);
  return a.big_ ? a.sign() : -b.sign();
}

Integer gcd(const Integer &a, const Integer &b) {
  if (a.is_unit() || b.is_unit())
    return 1;
  if (a.big_ || b.big_)
    return Integer::apply(mpz_gcd, a, b);
  Integer::Wide x = a.small_;
  Integer::Wide y = b.small_;
  while (y != 0)
    x = std::exchange(y, x % y);
  return Integer::from_wide(x < 0 ? -x : x);
}

Integer floor_div(const Integer &a, const Integer &b) {
  if (a.big_ || b.big_)
    return Integer::apply(mpz_fdiv_q, a, b);
  if (b.is_unit())
    return b.small_ > 0 ? a : -a;
  const Integer::Wide quotient = a.small_ / b.small_;
  const bool rounded_up = (a.small_ < 0) != (b.small_ < 0) && quotient * b.small_ != a.small_;
  return Integer::from_wide(rounded_up ? quotient - 1 : quotient);
}

} // namespace sidecheck::omega
