#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Installs from the release tarball and from a clone, deletes the sources, and builds the example.
#
#   distribution.sh TARBALL SOURCE-DIRECTORY
set -euo pipefail
unset MAKEFLAGS MAKELEVEL MFLAGS

tarball=$(realpath "$1")
sources=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# install_and_use DIRECTORY
install_and_use() {
  local prefix=$work/$1-prefix
  (cd "$1" && ./configure -q --prefix="$prefix" CXXFLAGS=-O0 && make -s -j"$(nproc)" install)
  cp -r "$1/docs/example" "$1-example"
  rm -rf "$1"
  local launcher="$prefix/bin/sidecheck --disable=assign --report=$work/$1-report"
  make -s -C "$1-example" CC="$launcher gcc" CXX="$launcher g++"
  "$1-example/example" | grep -x 84147.3
  ldd "$1-example/example" | grep "$prefix/lib/libhelper"
  "$prefix/bin/sidecheck" report "$1-report" | grep hoisted
  echo "PASS: installs and runs from the $1"
}

mkdir tarball
tar -xf "$tarball" -C tarball --strip-components=1
install_and_use tarball

if [ -e "$sources/.git" ]; then
  git clone -q "file://$sources" clone
  (cd clone && autoreconf -i)
  install_and_use clone
fi
