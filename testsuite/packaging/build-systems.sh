#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Builds docs/example against an installed copy, in each way that docs/integration.md describes.
# shellcheck source=testsuite/lib/cases.sh
. "$SIDECHECK_SRCDIR/testsuite/lib/cases.sh"

stage_install install >/dev/null || exit
PATH=$prefix_bin:$PATH
c=$CC
cxx=$CXX

copy_example() {
  cp -r "$SIDECHECK_SRCDIR/docs/example/." .
  chmod -R u+w .
  # Assignment is disabled so that the program needs libhelper, whatever the costs.
  options=(--disable=assign "--report=$PWD/report")
  launcher="sidecheck ${options[*]}"
}

# The program is right, stops at its fault, and has checks that the plugin moved.
verify() {
  SIDECHECK_OPTIONS=helper=always:stats=1 "$1" >output 2>stats
  grep -x 84147.3 output
  grep '^sidecheck: on_helper=' stats
  not "$1" fault 2>message
  grep 'i < series->length' message
  grep -h 'series\.c".*"placement":"hoisted"' report/*.jsonl
}

make_with_launcher() {
  copy_example
  make CC="$launcher $c" CXX="$launcher $cxx" "$@"
  verify ./example
}

test_make() { make_with_launcher; }

test_make_with_lto() { make_with_launcher CFLAGS="-O2 -flto" CXXFLAGS="-O2 -flto" LDFLAGS=-flto; }

test_make_with_static_link() { make_with_launcher LDFLAGS=-static; }

test_pkg_config() {
  needs pkg-config
  copy_example
  export PKG_CONFIG_PATH=$prefix_lib/pkgconfig LD_LIBRARY_PATH=$prefix_lib
  query() { pkg-config --define-variable=libdir="$prefix_lib" "$1" sidecheck; }
  make CPPFLAGS="$(query --cflags) ${options[*]/#--/-fplugin-arg-sidecheck-}" LDLIBS="$(query --libs)"
  verify ./example
}

test_autotools() {
  needs autoreconf libtoolize
  copy_example
  autoreconf -i
  mkdir build
  (cd build && ../configure CC="$launcher $c" CXX="$launcher $cxx" --prefix="$PWD/installed")
  make -C build install
  verify build/installed/bin/example
}

cmake_with() {
  needs cmake
  cmake -B build -DCMAKE_C_FLAGS=-O2 -DCMAKE_CXX_FLAGS=-O2 "$@"
  cmake --build build
  verify build/example
}

test_cmake_package() {
  copy_example
  cmake_with -DUSE_SIDECHECK=ON -DSidecheck_DIR="$prefix_lib/cmake/Sidecheck" \
    -DSidecheck_OPTIONS="disable=assign;report=$PWD/report"
}

test_cmake_launchers() {
  copy_example
  cmake_with -DCMAKE_{C,CXX}_{COMPILER,LINKER}_LAUNCHER="${launcher// /;}"
}

test_cmake_compiler_variables() {
  copy_example
  CC="$launcher $c" CXX="$launcher $cxx" cmake_with
}

test_meson() {
  needs meson ninja
  copy_example
  CC="$launcher $c" CXX="$launcher $cxx" meson setup build
  ninja -C build
  verify build/example
}

# A plain object must never be served for a Sidecheck one, nor one mode's for another's.
compile_twice_through_ccache() {
  needs ccache
  copy_example
  unset CCACHE_DISABLE # which DejaGnu sets
  export CCACHE_DIR=$PWD/cache CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime
  ccache "$c" -O2 -c series.c -o plain.o
  "$@" -O2 -c series.c -o first.o
  "$@" -O2 -c series.c -o second.o
  ccache --print-stats | grep -P '^direct_cache_hit\t1$'
  cmp first.o second.o
  not cmp plain.o first.o
}

# ccache would take a path to the compiler for a second source file.
test_ccache_in_front() {
  PATH=$(dirname "$(command -v "$c")"):$PATH
  compile_twice_through_ccache ccache sidecheck "$(basename "$c")"
}

test_ccache_behind() {
  compile_twice_through_ccache sidecheck ccache "$c"
  for _ in miss hit; do
    rm -rf report series.o
    make CC="$launcher ccache $c" CXX="$launcher ccache $cxx"
    verify ./example
  done
}

run_cases
