// SPDX-License-Identifier: GPL-3.0-or-later
// A variable that cannot outlive its scope loses its marks, and no report goes with them.
// { dg-require native }
// { dg-options "-O2 -g -fsanitize=address" }
// { dg-options "-O3 -g -fsanitize=address,undefined -fno-sanitize=object-size,bounds" }
#include "support/blocks.h"

struct Pair {
  long first, second;
  void assign(const Pair &other) { *this = other; }
  void set(long one, long other) { first = one, second = other; }
};

struct Cursor {
  const long *at;
  void operator++() { at++; }
  bool operator!=(const Cursor &other) const { return at != other.at; }
  long operator*() const { return *at; } // { dg-placement hoisted } { dg-placement main|proved }
};

// { dg-run pass iterator } fast
// { dg-run fault iterator hole }
KERNEL long iterator(const long *data, long count) {
  long sum = 0;
  for (Cursor it{data}, end{data + count}; it != end; ++it)
    sum += *it & 0xff;
  return sum;
}

// The copy is reported whole, though half of it is never used.
// { dg-run pass half_used }
// { dg-run fault half_used short }
KERNEL long half_used(const Pair *pair) {
  Pair copy;
  copy.assign(*pair);
  return copy.first;
}

// { dg-run pass unused_field }
// { dg-run fault unused_field hole }
KERNEL long unused_field(const long *data) {
  Pair pair;
  pair.set(data[0], data[1]);
  return pair.first;
}

// Without marks in between, the first store is dead.
// { dg-run pass overwritten }
// { dg-run fault overwritten freed }
KERNEL void overwritten(long *target, long value) {
  *target = 1;
  {
    Pair pair;
    pair.set(value, value);
    value = pair.second;
  }
  *target = value;
}

// { dg-run pass unread_array 3 }
// { dg-run fault unread_array 4 }
KERNEL void unread_array(long index) {
  long cells[4];
  long *first = cells;
  first[index] = 1;
}

// { dg-run pass unread_copy 8 }
// { dg-run fault unread_copy 9 }
KERNEL void unread_copy(const char *text, long length) {
  char buffer[8];
  memcpy(buffer, text, length);
}

// Once the length is known, the copy would be one load that has no test.
// { dg-run pass known_length }
// { dg-run fault known_length short }
KERNEL void known_length(void *target, const void *source) {
  Pair lengths;
  lengths.set(8, 0);
  {
    Pair other;
    other.assign(lengths);
  }
  memcpy(target, source, lengths.first);
}

[[gnu::noinline]] static long last_of(const long *data, long count) {
  return data[count - 1] + data[count / 2];
}

// { dg-run pass unused_result }
// { dg-run fault unused_result short }
KERNEL long unused_result(const long *data, long count) {
  Pair pair;
  pair.set(count, last_of(data, count));
  return pair.first;
}

// The report's stack has this function, as it makes no tail call.
// { dg-run pass last_call }
// { dg-run fault last_call freed }
KERNEL long last_call(const Pair *range, const long *data) {
  long count;
  {
    Pair copy;
    copy.assign(*range);
    count = copy.first;
  }
  return last_of(data, count);
}

// The address is kept in a variable that is itself confined.
// { dg-run pass dangling 0 }
// { dg-run fault dangling 1 }
KERNEL long dangling(long is_late) {
  Cursor cursor{};
  {
    Pair pair;
    pair.set(is_late, 2);
    cursor.at = &pair.second;
    ++cursor;
    cursor.at--;
    if (!is_late)
      return *cursor;
  }
  return *cursor;
}

static const long *remembered;

[[gnu::noinline]] static void remember(const Pair &pair) {
  remembered = &pair.second;
}

// { dg-run pass escaped 0 }
// { dg-run fault escaped 1 }
// { dg-run fault escaped 2 }
KERNEL long escaped(long when) {
  {
    Pair pair{1, 2};
    remember(pair);
    if (when == 0)
      return *remembered;
  }
  return when == 1 ? *remembered : 0;
}

// { dg-run pass poisoned_by_hand 0 }
// { dg-run fault poisoned_by_hand 8 }
KERNEL long poisoned_by_hand(long bytes) {
  Pair pair{1, 2};
  __asan_poison_memory_region(&pair.second, bytes);
  return pair.second; // { dg-placement main }
}

// The kind of the report tells whether the array comes first in the frame.
// { dg-run pass before_array 0 }
// { dg-run fault before_array -1 }
KERNEL long before_array(const Pair *pair, long index) {
  Pair copy;
  copy.assign(*pair);
  long cells[4] = {copy.first, copy.second};
  remembered = cells;
  return cells[index];
}

// GCC reports the use of such a scalar wherever its value reaches a PHI, as a loop's copy would
// add.
// { dg-run pass latent 0 }
// { dg-run fault latent 1 }
KERNEL long latent(const long *data, long count, long is_late) {
  long total = 0, *last;
  do {
    long datum = data[--count];
    last = &datum;
    total ^= *last;
  } while (count > 0);
  if (is_late)
    show(*last + 1);
  return total;
}

int main(int /*argc*/, char **argv) {
  start(argv);
  Pair range{2, 0};
  if (is_case("iterator"))
    show(iterator((long *)flawed(8000), 1000));
  if (is_case("half_used"))
    show(half_used((Pair *)flawed(16)));
  if (is_case("unused_field"))
    show(unused_field((long *)flawed(16)));
  if (is_case("overwritten"))
    overwritten((long *)flawed(8), 3);
  if (is_case("unread_array"))
    unread_array(number(1));
  if (is_case("unread_copy"))
    unread_copy("sixteen letters.", number(1));
  if (is_case("known_length"))
    known_length(block(8), flawed(8));
  if (is_case("unused_result"))
    show(unused_result((long *)flawed(16), 2));
  if (is_case("last_call"))
    show(last_call(&range, (long *)flawed(16)));
  if (is_case("dangling"))
    show(dangling(number(1)));
  if (is_case("escaped"))
    show(escaped(number(1)));
  if (is_case("escaped") && number(1) == 2)
    show(*remembered);
  if (is_case("before_array"))
    show(before_array(&range, number(1)));
  if (is_case("latent"))
    show(latent((long *)block(800), 100, number(1)));
  if (is_case("poisoned_by_hand"))
    show(poisoned_by_hand(number(1)));
}
