// SPDX-License-Identifier: GPL-3.0-or-later
struct mesh;

double across_files(const struct mesh *m, long depth);

__attribute__((noipa)) double in_other_file(const struct mesh *m, long depth) {
  return across_files(m, depth);
}
