// SPDX-License-Identifier: GPL-3.0-or-later
// A failure path that only returns has no handler for the report to name.
// { dg-options "-O2 -fsanitize=address" }
unsigned long total_of(const short *terms, unsigned count) {
  unsigned char total = 0;
  for (unsigned i = 0; i != count; i++)
    if (__builtin_add_overflow(total, terms[i], &total)) // { dg-placement hoisted|main }
      return 1000;
  return total;
}
