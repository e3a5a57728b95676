// SPDX-License-Identifier: GPL-3.0-or-later
// A ledger in 64-bit cents: __builtin_*_overflow on each line's amount and on the running total,
// and an error code on overflow.
// on: -O3 -DCHECKED
// off: -O3
// target: 1.70
#include "../suite/suite.h"

#include <stdbool.h>
#include <stdint.h>

#ifdef CHECKED
#define ADD(a, b, result) __builtin_add_overflow(a, b, result)
#define SUBTRACT(a, b, result) __builtin_sub_overflow(a, b, result)
#else
#define ADD(a, b, result) (*(result) = (a) + (b), false)
#define SUBTRACT(a, b, result) (*(result) = (a) - (b), false)
#endif

struct entry {
  int64_t credit, debit;
};

// Returns the number of entries posted, which is short of n after an overflow.
__attribute__((noinline)) size_t post(size_t n, const struct entry *entries, int64_t *balances,
                                      int64_t *turnover) {
  int64_t total = 0;
  for (size_t i = 0; i < n; i++) {
    int64_t net, balance;
    if (SUBTRACT(entries[i].credit, entries[i].debit, &net) || ADD(balances[i], net, &balance) ||
        ADD(total, entries[i].credit, &total))
      return i;
    balances[i] = balance;
  }
  *turnover = total;
  return n;
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 400, 80000, 400000);
  volatile size_t accounts = 1000;
  size_t n = accounts;
  struct entry *entries = malloc(n * sizeof *entries);
  int64_t *balances = calloc(n, sizeof *balances), turnover = 0;
  unsigned seed = 1, sum = 0;
  for (size_t i = 0; i < n; i++) {
    entries[i].credit = next_random(&seed);
    entries[i].debit = next_random(&seed);
  }
  for (int pass = 0; pass < run.passes; pass++) {
    if (pass == run.faulty_pass)
      entries[700].debit = INT64_MIN; // Fault: entry 700 overflows.
    size_t posted = post(n, entries, balances, &turnover);
    if (posted < n) {
      fprintf(stderr, "entry %zu overflows, after %lld\n", posted, (long long)balances[posted - 1]);
      exit(1);
    }
    sum = sum * 31 + (unsigned)(turnover + balances[pass % n]);
  }
  printf("%08x\n", sum);
  free(entries), free(balances);
  return 0;
}
