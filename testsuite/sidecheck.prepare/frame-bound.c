// SPDX-License-Identifier: GPL-3.0-or-later
// Failure paths that depend on their frame, on being deleted, or on mode "off" stay where they are.
// { dg-options "-O2 -g -fcompare-debug" }
// { dg-run pass 0 }
// { dg-run fault 1 }
// { dg-run fault 2 }
// { dg-run fault 3 }
// { dg-run fault 4 }
// { dg-run fault 5 }
// { dg-run fault 6 }
// { dg-run fault 7 }
// { dg-run fault 8 }
// { dg-scan-dump mergephi2 {movable\.failure} }
// { dg-scan-dump-not mergephi2 {stays_\w+\.failure} }
#include <alloca.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define FAIL(value)                                                                                \
  do {                                                                                             \
    fprintf(stderr, "%s: ", __func__);                                                             \
    fprintf(stderr, "value %d, ", (int)(value));                                                   \
    fprintf(stderr, "line %d\n", __LINE__);                                                        \
    exit(3);                                                                                       \
  } while (0)

int movable(int bad, _Bool flag, signed char small, float real) {
  if (bad) {
    fprintf(stderr, "before\n");
    FAIL(flag + small * real);
  }
  return 1;
}

int stays_variadic(int bad, ...) {
  if (bad) {
    va_list arguments;
    va_start(arguments, bad);
    FAIL(va_arg(arguments, int));
  }
  return 1;
}

int stays_alloca(int bad) {
  if (bad) {
    char *text = alloca(bad + 20);
    FAIL(sprintf(text, "%d", bad) + text[0]);
  }
  return 1;
}

int stays_setjmp(int bad) {
  static jmp_buf again;
  if (bad) {
    if (setjmp(again) == 0)
      longjmp(again, 1);
    FAIL(bad);
  }
  return 1;
}

int stays_return_address(int bad) {
  if (bad)
    FAIL(__builtin_return_address(0) != NULL);
  return 1;
}

__attribute__((sidecheck("off"))) int stays_off(int bad) {
  if (bad)
    FAIL(bad);
  return 1;
}

void defined_nowhere(void);
static inline int stays_constant(int bad) {
  if (__builtin_constant_p(bad) && bad == 99) {
    defined_nowhere();
    FAIL(bad);
  }
  if (bad)
    FAIL(bad);
  return 1;
}

static inline int stays_object_size(int bad, const char *text) {
  if (bad)
    FAIL(__builtin_object_size(text, 0));
  return 1;
}

int main(int argc, char **argv) {
  const int fault = atoi(argv[1]);
  int passed = movable(fault == 1, argc > 1, (signed char)-argc, 2.5F * (float)argc);
  passed += stays_variadic(fault == 2, 42) + stays_alloca(fault == 3) + stays_setjmp(fault == 4);
  passed += stays_return_address(fault == 5) + stays_off(fault == 6) + stays_constant(fault == 7);
  passed += stays_object_size(fault == 8, "text");
  printf("%d\n", passed);
}
