// SPDX-License-Identifier: GPL-3.0-or-later
// Arithmetic on data, in each of GCC's forms. The input fills three pages, starts at the given
// element, and lies between pages that cannot be read. One element is given a value.
// { dg-options "-O3 -fsanitize=signed-integer-overflow" }
// { dg-options "-O3 -g -fsanitize=signed-integer-overflow -fsanitize-undefined-trap-on-error" }
// { dg-options "-O2 -ftrapv" gcc<15 }
// Later releases vectorise these loops at -O2, and then the plain build does not trap.
// { dg-options "-O2 -ftrapv -fno-tree-vectorize" gcc>=15 }
// { dg-options "-O3 -DBUILT_IN" }
//
// The first, a middle and the last iteration, and both sides of a page's edge:
// { dg-run pass forward 0 0 0 } fast
// { dg-run pass forward 5 1500 -1000 } fast
// { dg-run pass forward 0 1500 715827882 }
// { dg-run pass forward 3060 0 0x7fffffff }
// { dg-run pass forward 3072 0 0 }
// { dg-run fault forward 0 0 715827883 }
// { dg-run fault forward 5 5 -715827883 }
// { dg-run fault forward 5 1023 715827883 }
// { dg-run fault forward 5 1024 715827883 }
// { dg-run fault forward 5 1500 -2147483648 }
// { dg-run fault forward 5 3071 715827883 }
// { dg-run pass backward 0 0 0 } fast
// { dg-run fault backward 0 0 715827883 }
// { dg-run fault backward 0 2047 715827883 }
// { dg-run fault backward 0 2048 715827883 }
// { dg-run fault backward 7 3071 715827883 }
// { dg-run pass by_pointer 3 0 0 } fast
// { dg-run fault by_pointer 3 1024 715827883 }
// { dg-run fault by_pointer 3 3071 715827883 }
// { dg-run pass stencil 0 0 0 } fast
// { dg-run fault stencil 0 0 -2147483648 }
// { dg-run fault stencil 0 1024 -2147483648 }
// { dg-run fault stencil 0 3071 -2147483648 }
//
// A loop whose bound lies beyond the data, and which ends before it gets there:
// { dg-run pass sentinel 0 3071 -1 } fast
// { dg-run fault sentinel 0 3071 715827883 }
//
// A loop whose latch is the whole body:
// { dg-run pass countdown 0 0 0 } fast
// { dg-run fault countdown 0 2047 715827883 }
//
// A partial sum may overflow though the total fits:
// { dg-run pass sum 0 0 0 } fast
// { dg-run pass sum 0 3071 2147000000 }
// { dg-run fault sum 0 1000 2147480000 }
// { dg-run fault sum 0 0 2147400000 }
// { dg-run fault there_and_back 0 0 0 }
//
// Data that are too large for any scan, with a failure after the scans have been given up:
// { dg-scan-dump sidecheck "penalty" }
// { dg-run pass large 0 0 0 }
// { dg-run fault large 0 3000 715827883 }
//
// A loop that writes what it reads, at the given distance:
// { dg-run pass in_place 0 0 0 } fast
// { dg-run fault in_place 0 2000 715827883 }
// { dg-run pass overlapping 1 0 0 }
// { dg-run fault overlapping -1 0 0 }
// { dg-run fault overlapping -20 0 0 }
// { dg-run fault recurrence 0 0 1 }
// { dg-run pass scatter 0 0 0 }
// { dg-run fault scatter 0 5 -2990 }
#include "../lib/kernels.h"

#include <sys/mman.h>
#include <unistd.h>

#ifdef BUILT_IN
#define CHECKED(name, a, b)                                                                        \
  ({                                                                                               \
    int result;                                                                                    \
    if (__builtin_##name##_overflow(a, b, &result))                                                \
      abort();                                                                                     \
    result;                                                                                        \
  })
#define TRIPLE(a) CHECKED(mul, a, 3)
#define MINUS(a, b) CHECKED(sub, a, b)
#else
#define TRIPLE(a) ((a)*3)
#define MINUS(a, b) ((a) - (b))
#endif

enum { length = 3072 };

KERNEL void forward(int *restrict to, const int *from, int first, int end) {
  for (int i = first; i < end; i++)
    to[i] = TRIPLE(from[i]); // { dg-kind overflow hoisted } { dg-note "per strip" }
}

KERNEL void backward(int *restrict to, const int *from, long first, long last) {
  for (long i = last; i >= first; i--)
    to[i] = TRIPLE(from[i]); // { dg-kind overflow hoisted }
}

KERNEL void countdown(int *restrict to, const int *from, unsigned long n) {
  while (n-- > 0)
    to[n] = TRIPLE(from[n]); // { dg-kind overflow hoisted }
}

KERNEL void by_pointer(int *restrict to, const int *from, const int *end) {
  while (from != end)
    *to++ = TRIPLE(*from++); // { dg-kind overflow hoisted }
}

KERNEL void stencil(int *restrict to, const int *from, long end) {
  for (long i = 1; i < end; i++)
    to[i] = MINUS(from[i - 1], from[i]); // { dg-kind overflow proved|hoisted }
}

KERNEL void sentinel(int *restrict to, const int *from, long end) {
  for (long i = 0; i < end; i++) {
    to[i] = TRIPLE(from[i]); // { dg-kind overflow hoisted }
    if (from[i] < 0)
      break;
  }
}

KERNEL int sum(const int *from, long end) {
  int total = 0;
  for (long i = 0; i < end; i++)
    total = MINUS(total, from[i]); // { dg-kind overflow hoisted }
  return total;
}

KERNEL void in_place(int *cells, long end) {
  for (long i = 0; i < end; i++)
    cells[i] = TRIPLE(cells[i]); // { dg-kind overflow hoisted }
}

KERNEL void overlapping(int *to, const int *from, long end) {
  for (long i = 0; i < end; i++)
    to[i] = TRIPLE(from[i]); // { dg-kind overflow hoisted }
}

KERNEL void recurrence(int *cells, long end) {
  for (long i = 0; i < end; i++)
    cells[i + 1] = TRIPLE(cells[i]); // { dg-kind overflow main }
}

// Nothing scans the subscripts, so nothing may be assumed of their signs.
KERNEL int scatter(int *to, const int *subscripts, const int *from, long end) {
  int bits = 0;
  for (long i = 0; i < end; i++) {
    bits ^= TRIPLE(TRIPLE(TRIPLE(from[i]))); // { dg-kind overflow main|hoisted }
    to[subscripts[i]] = 0x7fffffff;
  }
  return bits;
}

// The data end where readable memory does. With pages of 4 KiB they also start where it does.
KERNEL static int *fenced_data(void) {
  long page = sysconf(_SC_PAGESIZE), bytes = (4 * length + page - 1) / page * page;
  char *memory = mmap(NULL, bytes + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(memory + page, bytes, PROT_READ | PROT_WRITE);
  return memcpy(memory + page + bytes - 4 * length, ints(length), 4 * length);
}

UNSANITIZED int main(int argc, char **argv) {
  start(argv);
  int *from = fenced_data(), *to = ints(length), first = number(1);
  for (int i = 0; i < length && is_case("large"); i++)
    from[i] = 715827882;
  for (int i = 0; i < length && is_case("there_and_back"); i++)
    from[i] = i < length / 2 ? 1400000 : -1400000;
  from[number(2)] = number(3);
  if (is_case("forward") || is_case("large"))
    forward(to, from, first, length);
  if (is_case("backward"))
    backward(to, from, first, length - 1);
  if (is_case("countdown"))
    countdown(to, from, length);
  if (is_case("by_pointer"))
    by_pointer(to, from + first, from + length);
  if (is_case("stencil"))
    stencil(to, from, length);
  if (is_case("sentinel"))
    sentinel(to, from, number(3) < 0 ? 1 << 20 : length);
  if (is_case("sum") || is_case("there_and_back"))
    show(sum(from, length));
  if (is_case("in_place"))
    in_place(from, length), memcpy(to, from, 4 * length);
  if (is_case("overlapping"))
    overlapping(to + 50, to + 50 + first, 2000);
  if (is_case("recurrence"))
    recurrence(from, length - 1);
  if (is_case("scatter"))
    show(scatter(to + 3000, from, to, 100));
}
