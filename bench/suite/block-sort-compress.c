// SPDX-License-Identifier: GPL-3.0-or-later
// A block-sorting compressor, with null and bounds assertions on every access: rotations sorted by
// prefix doubling, then move-to-front, run lengths and Elias gamma codes.
// on: -O2
// off: -O2 -DNDEBUG
// shape: loops
#include "checked-array.h"
#include "sample-text.h"
#include "suite.h"

struct workspace {
  struct ints order, rank, previous, count;
};
struct bit_stream {
  struct bytes bytes;
  long bits;
};

// Sorts the rotations listed in `previous` by rank into `order`, keeping ties in their order.
static void sort_by_rank(struct workspace *w, int n, int ranks) {
  for (int r = 0; r < ranks; r++)
    INT(&w->count, r) = 0;
  for (int i = 0; i < n; i++)
    INT(&w->count, INT(&w->rank, i))++;
  for (int r = 1; r < ranks; r++)
    INT(&w->count, r) += INT(&w->count, r - 1);
  for (int i = n - 1; i >= 0; i--) {
    int rotation = INT(&w->previous, i), place = --INT(&w->count, INT(&w->rank, rotation));
    INT(&w->order, place) = rotation;
  }
}

// Ranks the sorted rotations by their first 2 * span bytes and returns the number of ranks.
static int rerank(struct workspace *w, int n, int span) {
  for (int i = 0; i < n; i++)
    INT(&w->previous, i) = INT(&w->rank, i);
  int ranks = 0, last_head = -1, last_tail = -1;
  for (int i = 0; i < n; i++) {
    int rotation = INT(&w->order, i), head = INT(&w->previous, rotation);
    int tail = INT(&w->previous, rotation + span < n ? rotation + span : rotation + span - n);
    ranks += head != last_head || tail != last_tail;
    INT(&w->rank, rotation) = ranks - 1;
    last_head = head, last_tail = tail;
  }
  return ranks;
}

static void sort_rotations(struct workspace *w, const struct bytes *block, int n) {
  for (int i = 0; i < n; i++)
    INT(&w->rank, i) = BYTE(block, i), INT(&w->previous, i) = i;
  int ranks = 256;
  sort_by_rank(w, n, ranks);
  for (int span = 1; span < n && ranks < n; span *= 2) {
    for (int i = 0; i < n; i++) {
      int start = INT(&w->order, i) - span;
      INT(&w->previous, i) = start < 0 ? start + n : start;
    }
    sort_by_rank(w, n, ranks);
    ranks = rerank(w, n, span);
  }
}

static void put_gamma(struct bit_stream *out, unsigned value) {
  int width = 32 - __builtin_clz(value);
  out->bits += width - 1;
  for (int bit = width - 1; bit >= 0; bit--, out->bits++)
    BYTE(&out->bytes, out->bits / 8) |= (value >> bit & 1) << out->bits % 8;
}

// Compresses a block of more than 256 bytes.
__attribute__((noinline)) void compress(struct bit_stream *out, struct workspace *w,
                                        const struct bytes *block, int n) {
  sort_rotations(w, block, n);
  for (int i = 0; i < n; i++)
    if (INT(&w->order, i) == 0)
      put_gamma(out, i + 1);
  struct bytes recent = bytes_new(256);
  for (int i = 0; i < 256; i++)
    BYTE(&recent, i) = i;
  unsigned repeats = 0;
  for (int i = 0; i < n; i++) {
    int start = INT(&w->order, i), depth = 0;
    unsigned char symbol = BYTE(block, start == 0 ? n - 1 : start - 1);
    while (BYTE(&recent, depth) != symbol)
      depth++;
    if (depth == 0) {
      repeats++;
      continue;
    }
    put_gamma(out, repeats + 1);
    put_gamma(out, depth);
    repeats = 0;
    for (; depth > 0; depth--)
      BYTE(&recent, depth) = BYTE(&recent, depth - 1);
    BYTE(&recent, 0) = symbol;
  }
  put_gamma(out, repeats + 1);
  bytes_free(&recent);
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 2, 12, 60);
  volatile int block_size = 50000;
  int n = block_size;
  unsigned seed = n, sum = 0;
  struct bytes block = bytes_new(n);
  struct workspace w = {ints_new(n), ints_new(n), ints_new(n), ints_new(n)};
  for (int pass = 0; pass < run.passes; pass++) {
    write_sample_text((char *)block.data, n, &seed);
    // Fault: an output buffer sized for a better ratio than the text allows.
    struct bit_stream out = {bytes_new(pass == run.faulty_pass ? n / 10 : 3 * n), 0};
    compress(&out, &w, &block, n);
    for (long i = 0; i < (out.bits + 7) / 8; i++)
      sum = sum * 31 + BYTE(&out.bytes, i);
    bytes_free(&out.bytes);
  }
  printf("%08x\n", sum);
  ints_free(&w.order), ints_free(&w.rank), ints_free(&w.previous), ints_free(&w.count);
  bytes_free(&block);
  return 0;
}
