// SPDX-License-Identifier: GPL-3.0-or-later
// A page store that asserts the checksum of a 4 KiB page, then applies a batch of updates to that
// page.
// on: -O2
// off: -O2 -DNDEBUG
// shape: loops
// target: 1.30 and no slower than plain
#include "suite.h"

#include <assert.h>
#include <stdint.h>

enum { PAGE_WORDS = 1024, PAGES = 64 };

struct page {
  uint32_t words[PAGE_WORDS];
  uint32_t checksum;
};

// Each word is weighted by its position, so an update can adjust the sum without reading the page.
static inline uint32_t weighted(uint32_t word, uint32_t position) {
  return word * (2 * position + 1);
}

static inline uint32_t checksum(const struct page *page) {
  uint32_t sum = 0;
  for (uint32_t i = 0; i < PAGE_WORDS; i++)
    sum += weighted(page->words[i], i);
  return sum;
}

// Follows a chain of slots through the page, mixing the key into each.
__attribute__((noinline)) uint32_t apply(struct page *page, uint32_t key, int updates) {
  assert(checksum(page) == page->checksum);
  for (int update = 0; update < updates; update++) {
    uint32_t slot = key >> 22, old = page->words[slot];
    key = (key ^ old) * 2654435761U + update;
    page->words[slot] = key;
    page->checksum += weighted(key - old, slot);
  }
  return key;
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 2000, 40000, 200000);
  volatile int batch_size = 176;
  int updates = batch_size;
  unsigned seed = updates;
  struct page *pages = malloc(PAGES * sizeof *pages);
  for (int p = 0; p < PAGES; p++) {
    for (int i = 0; i < PAGE_WORDS; i++)
      pages[p].words[i] = next_random(&seed);
    pages[p].checksum = checksum(&pages[p]);
  }
  uint32_t key = 1;
  for (int batch = 0; batch < run.passes; batch++) {
    struct page *page = &pages[next_random(&seed) % PAGES];
    if (batch == run.faulty_pass)
      page->words[99] ^= 4; // Fault: a flipped bit.
    key = apply(page, key, updates);
  }
  printf("%08x\n", key);
  free(pages);
  return 0;
}
