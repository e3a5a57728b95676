// SPDX-License-Identifier: GPL-3.0-or-later
// The sanitizer's call that tests a pointer's alignment need not test it for null.
// { dg-options "-O2 -fsanitize=alignment -fno-sanitize-recover=all -fno-delete-null-pointer-checks" }
// { dg-run pass valid }
// { dg-run fault }
#include <cassert>

struct Shape {
  long corners;
  int version() const { return 0; }
};

[[gnu::noipa]] int version_of(const Shape *shape) {
  int version = shape->version();
  assert(shape != nullptr); // { dg-placement main }
  return version;
}

int main(int argc, char **) {
  Shape shape{4};
  return version_of(argc > 1 ? &shape : nullptr);
}
