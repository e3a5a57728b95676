// SPDX-License-Identifier: GPL-3.0-or-later
// What a generated kernel sees of its driver. With -DREFERENCE a kernel also tells the driver each
// subscript and address, so that the driver can find tight inputs and reject undefined ones.
#pragma once

#include <assert.h>

#ifdef __cplusplus
extern "C" {
#endif

// Views a, b and x hold ints, c longs, d bytes and r rows. POOL is the memory behind the rows.
enum { A, B, X, C, D, R, POOL, SLOTS };
enum { PARAMETERS = 6, PADDING = 48 };

// One array, with its bounds in several types. The padding lets another array overlay the bounds.
struct view {
  void *data, *end;
  long before_longs[PADDING], size, low, after_longs[PADDING];
  unsigned long unsigned_size;
  int before_ints[PADDING], size32, low32, after_ints[PADDING];
  unsigned unsigned_size32;
  unsigned short size16;
};

struct row {
  int *begin, *end;
};

struct failure {
  int id;
  long value;
};

#define KERNEL(name)                                                                               \
  unsigned long name(struct view *a, struct view *b, struct view *x, struct view *c,               \
                     struct view *d, struct view *r, const long *parameters)
typedef KERNEL(kernel_function);

// The kernels of a translation unit, ended by null.
extern kernel_function *const kernels[];
extern long progress;

void note(long value);
__attribute__((noreturn)) void fail_and_jump(int id, long value);
__attribute__((cold)) void fail_and_return(int id, long value);

void burn_fuel(void);
void record_subscript(int slot, long subscript, int has_low);
void *validate_address(int slot, void *address, unsigned long bytes);
void fail_but_go_on(const char *ending, int id, int is_costly);

#ifdef __cplusplus
}
#endif

#define MIN(p, q) ((p) < (q) ? (p) : (q))
#define MAX(p, q) ((p) > (q) ? (p) : (q))

#define CHECK_JUMP(condition, value) ((condition) ? (void)0 : fail_and_jump(__LINE__, value))
#define CHECK_RETURN(condition, value) ((condition) ? (void)0 : fail_and_return(__LINE__, value))
#define CHECK_THROW(condition, value)                                                              \
  ((condition) ? (void)0 : throw failure{__LINE__, (long)(value)})

#ifdef REFERENCE
#define FUEL burn_fuel()
#define SUBSCRIPT(slot, subscript, has_low) record_subscript(slot, subscript, has_low)
#define AT(slot, lvalue) (*(__typeof__(&(lvalue)))validate_address(slot, &(lvalue), sizeof(lvalue)))
// For an element that a sanitizer guards: it is touched unless the finding is fatal.
#define VALIDATE(slot, address, is_finding)                                                        \
  ((is_finding) && FINDINGS_ARE_FATAL ? 0 : validate_address(slot, address, sizeof *(address)))
// A check placed behind may be overtaken, so what follows its failure must be defined too.
#define CHECK_ASSERT(condition, value)                                                             \
  ((condition) ? (void)0 : fail_but_go_on("assert", __LINE__, 0))
#define CHECK_TRAP(condition, value) ((condition) ? (void)0 : fail_but_go_on("trap", 0, 0))
#define COSTLY(condition) ((condition) ? (void)0 : fail_but_go_on("assert", __LINE__, 1))
#else
#define FUEL (void)0
#define SUBSCRIPT(slot, subscript, has_low) (void)0
#define AT(slot, lvalue) (lvalue)
#define VALIDATE(slot, address, is_finding) (void)0
#define CHECK_ASSERT(condition, value) assert(condition)
#define CHECK_TRAP(condition, value) ((condition) ? (void)0 : __builtin_trap())
#define COSTLY(condition) assert(condition)
#endif

// Predicates that are worth a second core.

static inline int is_sorted(int slot, const struct view *view) {
  int *data = (int *)view->data;
  for (long i = 1; i < view->size; i++) {
    FUEL;
    if (AT(slot, data[i - 1]) > AT(slot, data[i]))
      return 0;
  }
  return 1;
}

__attribute__((noinline, unused)) static unsigned long checksum(int slot, const struct view *view) {
  unsigned long sum = 0;
  for (long i = 0; i < view->size; i++) {
    FUEL;
    sum = sum * 31 + (unsigned long)AT(slot, ((int *)view->data)[i]);
  }
  return sum;
}

static inline unsigned long scramble(unsigned long value) {
  for (int round = 0; round < 40; round++)
    value = (value ^ value >> 29) * 0x9e3779b97f4a7c15UL + 1;
  return value >> 20;
}
