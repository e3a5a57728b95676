// SPDX-License-Identifier: GPL-3.0-or-later

__attribute__((noinline, noclone)) unsigned sum_in_other_file(const unsigned *words, int count) {
  unsigned sum = 0;
  for (int i = 0; i < count; i++)
    sum = (sum ^ words[i]) * 16777619 % 1000003;
  return sum;
}
