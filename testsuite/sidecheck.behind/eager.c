// SPDX-License-Identifier: GPL-3.0-or-later
// A little memory that is about to be overwritten is copied, if the predicate is sure to read it.
// { dg-options "-O2 -lm" }
// { dg-options "-O3 -g -lm" }
// { dg-run pass }
// { dg-run fault page }
// { dg-run fault mixed }
// { dg-run fault local }
// { dg-run fault text }
// { dg-sidecheck "--disable=prove,hoist,ahead,assign" "helper=always" helper }
#include "support/scenario.h"

#include <sys/mman.h>
#include <unistd.h>

enum { WORDS = 512 };

struct page {
  unsigned words[WORDS], checksum;
};

static inline unsigned checksum(const unsigned *words, unsigned seed) {
  for (unsigned i = 0; i < WORDS; i++)
    seed = (seed ^ words[i]) * 16777619 % 1000003;
  return seed;
}

static inline unsigned scramble(unsigned *words, unsigned key, int updates) {
  for (int update = 0; update < updates; update++)
    words[key % WORDS] = key = key * 2654435761U + update;
  return key;
}

NOINLINE unsigned apply(struct page *page, int updates) {
  assert(checksum(page->words, 1) == page->checksum); // { dg-placement behind "copies 2048 bytes" }
  page->checksum = 0;
  return scramble(page->words, 1, updates);
}

static unsigned weights[WORDS];

static inline unsigned weighted(const unsigned *words) {
  unsigned sum = 0;
  for (int i = WORDS - 1; i >= 0; i--)
    sum += weights[words[i] % WORDS] * words[i] % 1000003;
  return sum;
}

NOINLINE unsigned mixed(unsigned *words, unsigned sum, int updates) {
  assert(weighted(words) == sum); // { dg-placement behind "copies 2048 bytes, reads memory" }
  return scramble(words, 2, updates);
}

struct point {
  double x[3];
};

static __attribute__((noinline, noclone)) int is_near(const struct point *point) {
  return hypot(point->x[0], hypot(point->x[1], point->x[2])) < 10;
}

// The helper gets a copy of a small variable, so the next iteration need not wait.
NOINLINE void walk(unsigned *trail, int steps, int faulty_step) {
  for (int step = 0; step < steps; step++) {
    struct point point = {{step % 5, 1, step == faulty_step ? 99 : 2}};
    assert(is_near(&point)); // { dg-placement behind "costs [0-9]+$" }
    trail[step % WORDS]++;
  }
}

static inline int ends_early(const char *text) {
  for (int i = 0; i < 1024; i++)
    if (text[i] == 0)
      return 1;
  return 0;
}

// What follows the terminator may not be mapped.
NOINLINE unsigned edit(char *text, int updates) {
  assert(ends_early(text)); // { dg-placement behind "[0-9]; reads memory in place" }
  for (int update = 0; update < updates; update++)
    text[update * update % 3]++;
  return text[0];
}

int main(int argc, char **argv) {
  start(argc, argv);
  static struct page page;
  int updates = opaque(2000);
  for (int i = 0; i < WORDS; i++)
    weights[i] = page.words[i] = opaque(i * i);
  page.checksum = checksum(page.words, 1);
  page.words[WORDS - 1] += is("page");
  printf("%u\n", apply(&page, updates));
  unsigned sum = weighted(page.words);
  page.words[0] += is("mixed");
  printf("%u\n", mixed(page.words, sum, updates));
  walk(page.words, updates, is("local") ? 1500 : -1);

  long bytes = sysconf(_SC_PAGESIZE);
  char *pages = mmap(NULL, 2 * bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages + bytes, bytes, PROT_NONE);
  memset(pages, 'a', bytes - 1);
  printf("%u\n", edit(is("text") ? pages : pages + bytes - 8, updates));
}
