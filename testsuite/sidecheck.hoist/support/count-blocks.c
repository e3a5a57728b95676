// SPDX-License-Identifier: GPL-3.0-or-later
// Prints how many basic blocks a program built with -fsanitize-coverage=trace-pc has run.
#include <stdio.h>

static unsigned long blocks;

void __sanitizer_cov_trace_pc(void) { // NOLINT(bugprone-reserved-identifier)
  blocks++;
}

__attribute__((destructor)) static void print_blocks(void) {
  fprintf(stderr, "%lu\n", blocks);
}
