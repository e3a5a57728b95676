#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Times heat.cc three ways and shows a planted fault being caught: first with its assertions, then
# under AddressSanitizer.
#
#   demo.sh LAUNCHER CXX...
set -euo pipefail
export LC_ALL=C ASAN_OPTIONS=detect_leaks=0
ulimit -c 0

launcher=$1
shift
cxx=("$@")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$(dirname "$0")/heat.cc" "$work"
cd "$work"
mkdir off plain sidecheck

show() {
  echo "\$ ${*/#"$launcher"/sidecheck}"
  "$@"
}

# Takes the flags that turn the checks on.
build_with_checks() {
  show "${cxx[@]}" -O3 "$@" heat.cc -o plain/heat
  show "$launcher" --explain=hoisted "${cxx[@]}" -O3 "$@" heat.cc -o sidecheck/heat 2>&1 |
    grep -E '^\$|note:|error'
}

median() { sort -n "$1/seconds" | sed -n 2p; }

time_three_ways() {
  printf '\n-- Medians of three interleaved runs\n'
  TIMEFORMAT=%3R
  rm -f ./*/seconds
  for _ in 1 2 3; do
    for build in off plain sidecheck; do
      { time $build/heat >$build/output; } 2>>$build/seconds
    done
  done
  for row in "off:checks off" "plain:checks on" "sidecheck:checks on, Sidecheck"; do
    build=${row%%:*}
    cmp plain/output "$build/output"
    awk -v name="${row#*:}" -v seconds="$(median "$build")" -v base="$(median off)" \
      '{ printf "%-21s %6.3f s  %5.2fx   %s\n", name, seconds, seconds / base, $0 }' "$build/output"
  done
}

# Takes a pattern for the line of the report that both builds must print.
plant_fault() {
  printf '\n-- With an off-by-one planted, both builds stop in the same way\n'
  for build in plain sidecheck; do
    echo "\$ $build/heat fault"
    { ($build/heat fault 2>&1) || echo "exit status $?"; } 2>/dev/null |
      grep -E "$1|^exit status" | tee $build/fault
  done
  cmp plain/fault sidecheck/fault
  grep -qE "$1" sidecheck/fault
}

echo "== bench/demo/heat.cc asserts every subscript"
show "${cxx[@]}" -O3 -DNDEBUG heat.cc -o off/heat
build_with_checks
time_three_ways
plant_fault Assertion

printf '\n== The same program under AddressSanitizer, without its assertions\n'
build_with_checks -DNDEBUG -g -fsanitize=address
time_three_ways
plant_fault '^SUMMARY: AddressSanitizer'
