// SPDX-License-Identifier: GPL-3.0-or-later
// Text for the programs that need some: made-up words, of which a few are common and most are rare.
#ifndef SIDECHECK_SAMPLE_TEXT_H
#define SIDECHECK_SAMPLE_TEXT_H

#include "suite.h"

static inline void write_sample_text(char *text, long length, unsigned *seed) {
  for (long end = 0; end < length;) {
    unsigned vocabulary = 1 + next_random(seed) % 70,
             word = next_random(seed) % (vocabulary * vocabulary);
    for (unsigned letters = 2 + word % 7; letters > 0 && end < length; letters--)
      text[end++] = "etaoinshrdlucmfw"[next_random(&word) >> 20];
    if (end < length)
      text[end++] = ' ';
  }
}

#endif
