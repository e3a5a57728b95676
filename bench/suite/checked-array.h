// SPDX-License-Identifier: GPL-3.0-or-later
// Arrays that know their length, with a null and a bounds assertion on every access.
#ifndef SIDECHECK_CHECKED_ARRAY_H
#define SIDECHECK_CHECKED_ARRAY_H

#include <assert.h>
#include <stdlib.h>

// Defines struct NAME, NAME_new, NAME_free and NAME_at, which returns an element's address.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_ARRAY(name, type)                                                                   \
  struct name {                                                                                    \
    type *data;                                                                                    \
    long length;                                                                                   \
  };                                                                                               \
  static inline struct name name##_new(long length) {                                              \
    return (struct name){calloc(length, sizeof(type)), length};                                    \
  }                                                                                                \
  static inline void name##_free(struct name *array) {                                             \
    free(array->data);                                                                             \
  }                                                                                                \
  static inline type *name##_at(const struct name *array, long index) {                            \
    assert(array != NULL && array->data != NULL);                                                  \
    assert(index >= 0 && index < array->length);                                                   \
    return &array->data[index];                                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_ARRAY(bytes, unsigned char)
DEFINE_ARRAY(ints, int)
DEFINE_ARRAY(reals, double)

#define BYTE(array, index) (*bytes_at(array, index))
#define INT(array, index) (*ints_at(array, index))
#define REAL(array, index) (*reals_at(array, index))

#endif
