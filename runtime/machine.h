// SPDX-License-Identifier: MIT
// What differs between processors, and the clock.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace sidecheck {

// Fields that different threads write stay this far apart: prefetchers fetch lines in pairs.
constexpr size_t separation = 128;
constexpr size_t cache_line = 64;

using Nanoseconds = int64_t;
constexpr Nanoseconds microsecond = 1000;
constexpr Nanoseconds millisecond = 1000 * microsecond;
constexpr Nanoseconds second = 1000 * millisecond;

constexpr int64_t cycles_per_nanosecond = 3; // Near enough for estimates.

// For constants only: floating point at run time would disturb the program's flags.
constexpr Nanoseconds time_of(double cycles) {
  return static_cast<Nanoseconds>(cycles) / cycles_per_nanosecond;
}

// Calls FUNCTION with ARGUMENT on the stack that ends at TOP.
void call_on_stack(void *argument, void (*function)(void *), char *top) asm("sidecheck_on_stack");

// Rounding, denormal and trap settings, without the sticky flags.
using FloatControl = uint64_t;
// The sticky flags alone.
using FloatFlags = uint64_t;

#if defined(__x86_64__)

constexpr bool stores_are_ordered = true;

// A cheap clock for comparing intervals. Its rate is right only within a factor of two, and it may
// jump when the thread moves to another CPU.
inline Nanoseconds read_clock() {
  return static_cast<Nanoseconds>(__builtin_ia32_rdtsc() / cycles_per_nanosecond);
}

inline long enter_kernel(long number, const std::array<long, 6> &arguments) {
  asm volatile("movq %4, %%r10; movq %5, %%r8; movq %6, %%r9; syscall"
               : "+a"(number)
               : "D"(arguments[0]), "S"(arguments[1]), "d"(arguments[2]), "rme"(arguments[3]),
                 "rme"(arguments[4]), "rme"(arguments[5])
               : "rcx", "r8", "r9", "r10", "r11", "memory");
  return number;
}

inline void relax() {
  __builtin_ia32_pause();
}

// Unlike the built-in, this needs no -m option. Processors without it take it for a no-op.
inline void prefetch_for_writing(const char *address) {
  asm volatile("prefetchw (%0)" : : "r"(address));
}

// Lets no later instruction start before the earlier ones have finished.
inline void finish_instructions() {
  asm volatile("lfence" : : : "memory");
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

#elif defined(__aarch64__)

constexpr bool stores_are_ordered = false;

inline Nanoseconds read_clock() {
  uint64_t ticks = 0, frequency = 0;
  asm volatile("mrs %0, cntvct_el0; mrs %1, cntfrq_el0" : "=r"(ticks), "=r"(frequency));
  return static_cast<Nanoseconds>(ticks / frequency * second +
                                  ticks % frequency * second / frequency);
}

inline long enter_kernel(long number, const std::array<long, 6> &arguments) {
  long result = 0;
  asm volatile("mov x8, %1; ldp x0, x1, [%2]; ldp x2, x3, [%2, 16]; ldp x4, x5, [%2, 32]\n\t"
               "svc 0; mov %0, x0"
               : "=r"(result)
               : "r"(number), "r"(arguments.data())
               : "x0", "x1", "x2", "x3", "x4", "x5", "x8", "memory");
  return result;
}

inline void relax() {
  asm volatile("isb");
}

inline void prefetch_for_writing(const char *address) {
  __builtin_prefetch(address, 1);
}

inline void finish_instructions() {
  asm volatile("dsb ld; isb" : : : "memory");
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

#else
#error "libhelper supports x86-64 and AArch64"
#endif

} // namespace sidecheck
