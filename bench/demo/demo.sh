#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Builds heat.cc three ways, times each, and shows a planted fault being caught.
#
#   demo.sh LAUNCHER CXX...
set -euo pipefail
export LC_ALL=C
ulimit -c 0

launcher=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$(dirname "$0")/heat.cc" "$work"
cd "$work"
mkdir off plain sidecheck

show() {
  echo "\$ ${*/#"$launcher"/sidecheck}"
  "$@"
}

echo "== bench/demo/heat.cc asserts every subscript. Building it three ways"
show "$@" -O3 -DNDEBUG heat.cc -o off/heat
show "$@" -O3 heat.cc -o plain/heat
show "$launcher" --explain "$@" -O3 heat.cc -o sidecheck/heat 2>&1 | grep -E '^\$|note:|error'

echo
echo "== Medians of five interleaved runs"
TIMEFORMAT=%3R
for _ in 1 2 3 4 5; do
  for build in off plain sidecheck; do
    { time $build/heat >$build/output; } 2>>$build/seconds
  done
done
median() { sort -n "$1/seconds" | sed -n 3p; }
for row in "off:checks off" "plain:checks on" "sidecheck:checks on, Sidecheck"; do
  build=${row%%:*}
  cmp plain/output "$build/output"
  awk -v name="${row#*:}" -v seconds="$(median "$build")" -v base="$(median off)" \
    '{ printf "%-21s %6.3f s  %5.2fx   %s\n", name, seconds, seconds / base, $0 }' "$build/output"
done

echo
echo "== With an off-by-one planted, Sidecheck's build stops as the plain build does"
for build in plain sidecheck; do
  echo "\$ $build/heat fault"
  { ($build/heat fault 2>&1) || echo "exit status $?"; } 2>/dev/null | tee $build/fault
done
cmp plain/fault sidecheck/fault
grep -q Assertion sidecheck/fault
