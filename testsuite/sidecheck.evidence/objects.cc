// SPDX-License-Identifier: GPL-3.0-or-later
// Verdicts that travel in a message, a status object or a temporary, and checks within `try`.
// { dg-options "-O3" }
// { dg-options "-O2 -g -flto -fvect-cost-model=dynamic" }
// { dg-run pass by_message 100 } fast
// { dg-run fault by_message 99 }
// { dg-run pass by_status 100 } fast
// { dg-run fault by_status 50 }
// { dg-run pass by_destructor 100 } fast
// { dg-run fault by_destructor 0 }
// { dg-run pass by_throwing_destructor 100 } fast
// { dg-run fault by_throwing_destructor 50 }
// { dg-run pass rethrown 100 } fast
// { dg-run fault rethrown 99 }
// { dg-run pass caught_in_loop 100 } fast
// { dg-run fault caught_in_loop 97 }
#include "../lib/kernels.h"

struct Message {
  const char *text;
  long left, right;
};

KERNEL Message *make_message(long left, long right, const char *text) {
  return new Message{text, left, right};
}

[[noreturn]] KERNEL void die(const Message *message) {
  printf("%s: %ld, %ld\n", message->text, message->left, message->right);
  abort();
}

inline Message *unless_less(long left, long right, const char *text) {
  return left < right ? nullptr : make_message(left, right, text);
}

KERNEL void by_message(vector *v, int n) {
  for (int i = 0; i < n; i++) {                                 // { dg-vectorized }
    if (Message *message = unless_less(i, v->size, "i < size")) // { dg-kind other proved|hoisted }
      die(message);
    v->data[i] += i;
  }
}

class Status {
public:
  explicit Status(int code = 0, const char *text = "") : code_(code), text_(text) {}
  bool ok() const { return code_ == 0; }
  const char *text() const { return text_; }

private:
  int code_;
  const char *text_;
};

inline Status put(vector *v, int i) {
  if (i >= v->size) // { dg-kind assert|other hoisted }
    return Status(11, "beyond the end");
  v->data[i] = i;
  return Status();
}

KERNEL void by_status(vector *v, int n) {
  for (int i = 0; i < n; i++)
    if (Status status = put(v, i); !status.ok())
      die(make_message(i, n, status.text()));
}

// As in a library, nothing says that the destructor does not return.
struct Fatal {
  KERNEL Fatal(const char *, int) {}
  KERNEL Fatal &operator<<(long value) { return show(value), *this; }
  KERNEL ~Fatal() { abort(); }
};

KERNEL void by_destructor(vector *v, int n) {
  for (int i = 0; i < n; i++) {
    if (i >= v->size) // { dg-kind assert hoisted }
      Fatal(__FILE__, __LINE__) << i << v->size;
    v->data[i] += i;
  }
}

struct Thrower {
  long last = 0;
  KERNEL Thrower &operator<<(long value) { return last = value, *this; }
#if __GNUC__ >= 15 // It would stay a call, and the check's kind would be unknown.
  [[gnu::always_inline]]
#endif
  ~Thrower() noexcept(false) {
    throw last;
  }
};

KERNEL void by_throwing_destructor(vector *v, int n) {
  for (int i = 0; i < n; i++) {
    if (i >= v->size) // { dg-kind throw hoisted }
      Thrower() << i;
    v->data[i] += i;
  }
}

inline void require(bool condition, long index) {
  if (!condition)
    throw index;
}

inline int &at(vector *v, long i) {
  try {
    require(i >= 0 && i < v->size, i);
  } catch (long index) {
    puts("in at");
    throw index + 1000;
  }
  return v->data[i];
}

KERNEL void rethrown(vector *v, int first, int end) {
  for (int i = first; i < end; i++) // { dg-vectorized }
    at(v, i) += i;
}

KERNEL int caught_in_loop(vector *v, int n) {
  int failures = 0;
  for (int i = 0; i < n; i++)
    try {
      if (i >= v->size) // { dg-kind throw hoisted }
        throw i;
      v->data[i] += i;
    } catch (int) {
      v->size += failures++;
    }
  return failures;
}

int main(int, char **argv) try {
  start(argv);
  vector *v = vector_of(100);
  v->size = number(1);
  if (is_case("by_message"))
    by_message(v, 100);
  if (is_case("by_status"))
    by_status(v, 100);
  if (is_case("by_destructor"))
    by_destructor(v, 100);
  if (is_case("by_throwing_destructor"))
    by_throwing_destructor(v, 100);
  if (is_case("rethrown"))
    rethrown(v, 0, 100);
  return is_case("caught_in_loop") ? caught_in_loop(v, 100) : 0;
} catch (long index) {
  show(index);
  return 1;
}
