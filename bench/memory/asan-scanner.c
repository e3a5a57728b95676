// SPDX-License-Identifier: GPL-3.0-or-later
// AddressSanitizer over bytes: a text is folded through a global table, counted into a histogram on
// the stack, and searched by a loop that leaves early.
// on: -O3 -g -fsanitize=address
// off: -O3
// target: 1.25
#include "../suite/sample-text.h"

static const unsigned char letter_class[256] = {
    [' '] = 1, ['a'] = 2, ['e'] = 2, ['i'] = 2, ['o'] = 2, ['u'] = 2, ['s'] = 3, ['t'] = 4};

__attribute__((noinline)) void classify(size_t n, unsigned char *out, const unsigned char *text) {
  while (n--)
    *out++ = letter_class[*text++];
}

__attribute__((noinline)) unsigned commonest_pair(size_t n, const unsigned char *classes) {
  unsigned counts[64] = {0}, most = 0;
  for (size_t i = 1; i < n; i++)
    counts[(classes[i - 1] * 8 + classes[i]) & 63]++;
  for (int pair = 0; pair < 64; pair++)
    most = counts[pair] > most ? counts[pair] : most;
  return most;
}

__attribute__((noinline)) size_t first_difference(size_t n, const unsigned char *a,
                                                  const unsigned char *b) {
  size_t i = 0;
  while (i < n && a[i] == b[i])
    i++;
  return i;
}

int main(int argc, char **argv) {
  const struct run run = parse_run(argc, argv, 8, 1000, 5000);
  volatile size_t length = 20000;
  size_t n = length;
  unsigned char *text = malloc(n), *edited = malloc(n), *classes = malloc(n);
  unsigned seed = 1, sum = 0;
  write_sample_text((char *)text, (long)n, &seed);
  memcpy(edited, text, n);
  for (int pass = 0; pass < run.passes; pass++) {
    size_t edit = next_random(&seed) % n;
    edited[edit] = '?';
    classify(n + (pass == run.faulty_pass), classes, edited); // Fault: one byte too many.
    sum = sum * 31 + commonest_pair(n, classes) + first_difference(n, text, edited);
    edited[edit] = text[edit];
  }
  printf("%08x\n", sum);
  free(text), free(edited), free(classes);
  return 0;
}
