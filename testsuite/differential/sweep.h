// SPDX-License-Identifier: GPL-3.0-or-later
// What a generated sweep sees of its driver. A sweep is a loop over arrays that computes with the
// data in them, so its checks fail or pass by what the driver plants there.
#pragma once

#include <stdbool.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { PARAMETERS = 4, TABLE_LENGTH = 256 };

// A buffer of bytes, and two ways to keep a place in it.
struct cursor {
  unsigned char *bytes, *at, *end;
  long position, size;
  int total;
};

struct failure {
  int line;
};

// The arrays `a` and `out` have N elements, and `b` has TABLE_LENGTH if that is more.
#define SWEEP_PARAMETERS(A, B, Out, qualifier)                                                     \
  (const A *qualifier a, const B *qualifier b, Out *qualifier out, long n, long width,             \
   const long *parameters, struct cursor *cursor)

struct sweep {
  unsigned long(*run) SWEEP_PARAMETERS(void, void, void, );
  long a_bytes, b_bytes, out_bytes;
  bool may_overlap;
};

#define KERNEL(name, A, B, Out, qualifier)                                                         \
  __attribute__((noipa)) static unsigned long name SWEEP_PARAMETERS(A, B, Out, qualifier);         \
  static unsigned long name##_untyped SWEEP_PARAMETERS(void, void, void, ) {                       \
    return name((const A *)a, (const B *)b, (Out *)out, n, width, parameters, cursor);             \
  }                                                                                                \
  static const struct sweep name##_sweep = {name##_untyped, sizeof(A), sizeof(B), sizeof(Out),     \
                                            sizeof #qualifier == 1};                               \
  static unsigned long name SWEEP_PARAMETERS(A, B, Out, qualifier)

// The sweeps of a translation unit, ended by null.
extern const struct sweep *const sweeps[];

__attribute__((noreturn)) void fail_and_jump(int line);
__attribute__((cold)) void fail_and_return(int line);
// The last BYTES of the cursor's buffer, of whose size _FORTIFY_SOURCE can then be sure.
__attribute__((alloc_size(1))) void *take_room(unsigned long bytes);

#ifdef __cplusplus
}
#endif

#define MIN(p, q) ((p) < (q) ? (p) : (q))
#define MAX(p, q) ((p) > (q) ? (p) : (q))

#define FAIL_JUMP fail_and_jump(__LINE__)
#define FAIL_TRAP __builtin_trap()
#define FAIL_THROW                                                                                 \
  throw failure {                                                                                  \
    __LINE__                                                                                       \
  }
#define FAIL_REPORT fail_and_return(__LINE__)
#define FAIL_RETURN return sum + __LINE__
