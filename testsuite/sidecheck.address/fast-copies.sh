#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# A guard that is always false would still match the plain build. So this counts AddressSanitizer's
# tests in each run that a test here marks: nine tenths must be gone if it is `fast`, and less than
# one tenth if it is `slow`.
set -eu
here=$(dirname "$0")

$CC -O2 -c "$here/support/count-tests.c"

tests() {
  # shellcheck disable=SC2086 # The arguments are a list of words.
  { "./$1" $2 >/dev/null; } 2>&1
}

for source in "$here"/*.c "$here"/*.cc; do
  mapfile -t runs < <(sed -En 's@^// \{ dg-run pass (.*) \} (fast|slow)$@\2 \1@p' "$source")
  [ ${#runs[@]} != 0 ] || continue
  read -ra compiler <<<"$([[ $source == *.c ]] && echo "$CC" || echo "$CXX")"
  build=("${compiler[@]}" -O2 -fsanitize=address --param=asan-instrumentation-with-call-threshold=0
    "$source" count-tests.o)
  "${build[@]}" -o plain
  "$SIDECHECK" --mode=exact "${build[@]}" -o hoisted

  for run in "${runs[@]}"; do
    read -r speed arguments <<<"$run"
    all=$(tests plain "$arguments")
    left=$(tests hoisted "$arguments")
    echo "of $all tests, $left are left"
    [ "$speed" = fast ] && margin=$((all - left * 10)) || margin=$((left * 10 - all * 9))
    if [ "$all" -ge 100 ] && [ "$margin" -ge 0 ]; then verdict=PASS; else verdict=FAIL; fi
    echo "$verdict: ${source##*/} takes the $speed copy with '$arguments'"
  done
done
