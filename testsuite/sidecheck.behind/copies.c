// SPDX-License-Identifier: GPL-3.0-or-later
// Eager copies whose size is known only at run time, and of memory that a callee is sure to read.
// Each array ends at an unmapped page, and is overwritten right after its check.
// { dg-options "-O2 -flto -flto-partition=max" }
// { dg-options "-O3 -g -flto" }
// { dg-additional-sources support/sums.c }
// { dg-run pass }
// { dg-run fault inlined 0 }
// { dg-run fault inlined 299 }
// { dg-run fault falling 0 }
// { dg-run fault large 8999 }
// { dg-run fault callee 0 }
// { dg-run fault callee 299 }
// { dg-run fault page 256 }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=always" helper }
#include "support/scenario.h"

#include <stdint.h>
#include <sys/mman.h>

// Neither inlined nor cloned, yet summarised.
#define APART __attribute__((noinline, noclone))

static inline unsigned sum_of(const unsigned *words, int count) {
  unsigned sum = 0;
  for (int i = 0; i < count; i++)
    sum = (sum ^ words[i]) * 16777619 % 1000003;
  return sum;
}

static inline unsigned falling_sum(const unsigned *words, long count) {
  unsigned sum = 0;
  for (long i = count - 1; i >= 0; i--)
    sum = (sum ^ words[i]) * 16777619 % 1000003;
  return sum;
}

static inline unsigned scramble(unsigned *words, int count) {
  unsigned key = 1;
  for (int update = 0; update < 3 * count; update++)
    words[key % count] = key = key * 2654435761U + update;
  return key;
}

APART unsigned inlined(unsigned *words, int count, unsigned sum) {
  assert(sum_of(words, count) == sum); // { dg-placement behind "copies memory of run-time size$" }
  return words ? scramble(words, count) : 7;
}

APART unsigned falling(unsigned *words, int count, unsigned sum) {
  assert(falling_sum(words, count) == sum); // { dg-placement behind "run-time size$" }
  return scramble(words, count);
}

APART unsigned sum_in_other_file(const unsigned *words, int count);

APART unsigned by_callee(unsigned *words, int count, unsigned sum) {
  assert(sum_in_other_file(words, count) == sum); // { dg-placement behind "run-time size$" }
  return scramble(words, count);
}

struct page {
  unsigned words[256], sum, spare[15];
} __attribute__((aligned(64)));

static APART int is_intact(const struct page *page) {
  unsigned sum = 0;
  for (int i = 0; i < 256; i++)
    sum += page->words[i] * (2 * i + 1);
  return sum == page->sum;
}

APART unsigned page_by_callee(struct page *page, int count) {
  assert(is_intact(page)); // { dg-placement behind "copies 1028 bytes$" }
  return scramble(page->words, count);
}

static APART int ends(const unsigned *words, int count) {
  for (int i = 0; i < count; i++)
    if (words[i] == 0)
      return 1;
  return 0;
}

APART unsigned not_sure_to_read(unsigned *words, int count) {
  assert(ends(words, 2 * count)); // { dg-placement behind {(values|[0-9]); reads memory in place} }
  return scramble(words, count);
}

static APART uintptr_t salted_sum(const unsigned *words, int count) {
  return sum_of(words, count) + (uintptr_t)words;
}

APART unsigned minds_address(unsigned *words, int count, uintptr_t sum) {
  // { dg-placement behind {(values|[0-9]); reads memory in place} .+1 }
  assert(salted_sum(words, count) == sum);
  return scramble(words, count);
}

static unsigned fixed_words[300];

// GCC clones this for the one array that it is ever given.
static NOINLINE unsigned inner_sum(const unsigned *words) {
  return sum_of(words, 300);
}

static APART unsigned outer_sum(const unsigned *words) {
  return inner_sum(words) + 1;
}

APART unsigned passed_on(int count) {
  // { dg-placement behind {(values|[0-9]); reads memory in place} .+1 }
  assert(outer_sum(fixed_words) == 1);
  return scramble(fixed_words, count);
}

struct __attribute__((scalar_storage_order("big-endian"))) packet {
  unsigned words[300];
};

APART void byte_swapped(struct packet *packet, unsigned sum) {
  for (int i = 0; i < 300; i++)
    sum -= packet->words[i] % 1000003;
  assert(sum == 0); // { dg-placement behind {(values|[0-9]); reads memory in place} }
  for (int i = 0; i < 900; i++)
    packet->words[i * i % 300] = i;
}

static unsigned *words_before_gap(int count) {
  enum { ROOM = 1 << 16 };
  char *room = mmap(NULL, 2 * ROOM, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(room + ROOM, ROOM, PROT_NONE);
  unsigned *words = (unsigned *)(room + ROOM) - count;
  for (int i = 0; i < count; i++)
    words[i] = i * i;
  return words;
}

static int position;

static __attribute__((noipa)) void run(const char *name, int count,
                                       unsigned (*apply)(unsigned *, int, unsigned)) {
  unsigned *words = words_before_gap(count);
  unsigned sum = apply == falling ? falling_sum(words, count) : sum_of(words, count);
  if (is(name))
    words[position]++;
  printf("%u\n", apply(count ? words : NULL, count, sum));
}

int main(int argc, char **argv) {
  start(argc, argv);
  position = argc > 2 ? atoi(argv[2]) : 0;
  for (int count = 0; count < 20; count++) {
    run("none", count, inlined);
    run("none", count, falling);
    run("none", count, by_callee);
  }
  for (int count = 4040; count < 4100; count++) // Around the size of the largest job.
    run("none", count, inlined);
  run("inlined", 300, inlined);
  run("falling", 300, falling);
  run("large", 9000, inlined);
  run("callee", 300, by_callee);

  static struct page page;
  page.words[1] = opaque(5), page.sum = 15 + is("page");
  printf("%u\n", page_by_callee(&page, opaque(256)));
  static struct packet packet = {{1, 2}};
  byte_swapped(&packet, opaque(3));
  int count = opaque(300);
  printf("%u\n", not_sure_to_read(words_before_gap(count), count));
  printf("%u\n", passed_on(count));
  unsigned *words = words_before_gap(count);
  printf("%u\n", minds_address(words, count, sum_of(words, count) + (uintptr_t)words));
}
