// SPDX-License-Identifier: GPL-3.0-or-later
// GCC analyses a slice's calls between two functions, where its default obstack must still exist.
// { dg-options "-O2 -fsanitize=null -fsanitize-undefined-trap-on-error" }
// { dg-sidecheck "--disable=assign" "helper=always" helper }
// { dg-run pass "  three" }
// { dg-run fault "    x" }
#include <assert.h>
#include <string.h>

static inline size_t unindented_length(const char *line) {
  while (*line == ' ' || *line == '\t')
    line++;
  return strlen(line);
}

__attribute__((noipa)) void accept_line(const char *line) {
  assert(unindented_length(line) > 1); // { dg-placement behind }
}

int main(int argc, char **argv) {
  accept_line(argv[argc - 1]);
}
