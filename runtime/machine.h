// SPDX-License-Identifier: MIT
// What differs between processors, and the clock.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ctime>

#include <linux/membarrier.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace sidecheck {

// Fields that different threads write stay this far apart: prefetchers fetch lines in pairs.
constexpr size_t separation = 128;

using Nanoseconds = int64_t;
constexpr Nanoseconds microsecond = 1000;
constexpr Nanoseconds millisecond = 1000 * microsecond;
constexpr Nanoseconds second = 1000 * millisecond;

constexpr int64_t cycles_per_nanosecond = 3; // Near enough for estimates.

// For constants only: floating point at run time would disturb the program's flags.
constexpr Nanoseconds time_of(double cycles) {
  return static_cast<Nanoseconds>(cycles) / cycles_per_nanosecond;
}

inline Nanoseconds read_clock(clockid_t clock = CLOCK_MONOTONIC) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * second + time.tv_nsec;
}

// Rounding, denormal and trap settings, without the sticky flags.
using FloatControl = uint64_t;
// The sticky flags alone.
using FloatFlags = uint64_t;

#if defined(__x86_64__)

inline void relax() {
  __builtin_ia32_pause();
}

constexpr uint32_t sticky_flags = 0x3f;

inline FloatControl float_control() {
  uint32_t sse = 0;
  uint16_t x87 = 0;
  asm volatile("stmxcsr %0; fnstcw %1" : "=m"(sse), "=m"(x87));
  return FloatControl{x87} << 32 | (sse & ~sticky_flags);
}

inline void set_float_control(FloatControl control) {
  const auto sse = static_cast<uint32_t>(control);
  const auto x87 = static_cast<uint16_t>(control >> 32);
  asm volatile("fnclex; ldmxcsr %0; fldcw %1" : : "m"(sse), "m"(x87) : "memory");
}

inline bool has_traps(FloatControl control) {
  constexpr FloatControl all_masked = FloatControl{0x3f} << 32 | 0x1f80;
  return (control & all_masked) != all_masked;
}

inline FloatFlags float_flags() {
  uint32_t sse = 0;
  uint16_t x87 = 0;
  asm volatile("stmxcsr %0; fnstsw %1" : "=m"(sse), "=m"(x87) : : "memory");
  return FloatFlags{x87 & sticky_flags} << 32 | (sse & sticky_flags);
}

inline void set_float_flags(FloatFlags flags) {
  const auto sse = static_cast<uint32_t>(float_control() | flags);
  struct {
    uint32_t control, status, rest[5];
  } x87{};
  asm volatile("fnstenv %0" : "=m"(x87));
  x87.status = (x87.status & ~sticky_flags) | static_cast<uint32_t>(flags >> 32);
  asm volatile("fldenv %0; ldmxcsr %1" : : "m"(x87), "m"(sse) : "memory");
}

// Makes visible whatever other threads stored before a plain store that this thread has seen.
inline bool see_earlier_stores() {
  return true;
}

#elif defined(__aarch64__)

inline void relax() {
  asm volatile("isb");
}

inline FloatControl float_control() {
  FloatControl control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  return control;
}

inline void set_float_control(FloatControl control) {
  asm volatile("msr fpcr, %0" : : "r"(control) : "memory");
}

inline bool has_traps(FloatControl control) {
  constexpr FloatControl enabling = 0x9f00;
  return (control & enabling) != 0;
}

inline FloatFlags float_flags() {
  FloatFlags flags = 0;
  asm volatile("mrs %0, fpsr" : "=r"(flags) : : "memory");
  return flags;
}

inline void set_float_flags(FloatFlags flags) {
  asm volatile("msr fpsr, %0" : : "r"(flags) : "memory");
}

inline bool see_earlier_stores() {
  return syscall(SYS_membarrier, MEMBARRIER_CMD_GLOBAL, 0) == 0;
}

#else
#error "libhelper supports x86-64 and AArch64"
#endif

// Waits for the helper to finish a slice, and gives up the CPU in case that is what it lacks.
template <typename Condition> void spin_until(Condition condition) {
  constexpr unsigned spins_between_yields = 2048;
  for (unsigned spins = 1; !condition(); ++spins) {
    if (spins % spins_between_yields == 0)
      sched_yield();
    else
      relax();
  }
}

} // namespace sidecheck
