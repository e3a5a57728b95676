// SPDX-License-Identifier: GPL-3.0-or-later
// A container whose size() holds a hint, as libstdc++'s vector does from GCC 15.
#pragma GCC system_header

struct list {
  int *start, *finish;
};

static inline unsigned long size(const struct list *list) {
  long length = list->finish - list->start;
  if (length < 0)
    __builtin_unreachable();
  return length;
}

static inline int natural(const int *number) {
  int value = *number;
  if (value < 0)
    __builtin_unreachable();
  return value;
}
