// SPDX-License-Identifier: GPL-3.0-or-later
// Everything that differs between the supported releases of GCC. Included by gcc.h.
#pragma once

namespace sidecheck {

// Whether the third argument of .UBSAN_BOUNDS is the highest valid index, rather than one more.
constexpr bool ubsan_bound_is_inclusive = BUILDING_GCC_MAJOR < 13;

// Whether the program goes on after a finding of one of the given sanitizers.
inline bool sanitizer_recovers(unsigned sanitizers) {
#if BUILDING_GCC_MAJOR >= 13
  return (flag_sanitize_recover & ~flag_sanitize_trap & sanitizers) != 0;
#else
  return !flag_sanitize_undefined_trap_on_error && (flag_sanitize_recover & sanitizers) != 0;
#endif
}

} // namespace sidecheck
