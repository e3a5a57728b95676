// SPDX-License-Identifier: GPL-3.0-or-later
// The definitions that the linker picks for summaries.c.

int calls;

int has_inline_body(const int *cells, int size) {
  calls++;
  return cells[size - 1] == 0;
}

int is_overridden(const int *cells, int size) {
  calls++;
  return cells[size - 1] == 0;
}

__attribute__((noinline)) void flip_last(int *cells, int size) {
  cells[size - 1] = !cells[size - 1];
}

static __thread int depth;

void descend(void) {
  depth++;
}

__attribute__((noinline)) int is_deep(const int *cells, int size) {
  for (int i = 0; i < size; i++)
    if (cells[i] >= depth)
      return 0;
  return 1;
}

// summaries.c has a harmless function of the same name.
static __attribute__((noinline)) int namesake(const int *cells, int size) {
  calls++;
  return cells[size - 1] == 0;
}

int calls_namesake(const int *cells, int size) {
  return namesake(cells, size);
}
