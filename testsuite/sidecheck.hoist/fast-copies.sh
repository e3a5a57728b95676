#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# A guard that is always false would still match the plain build. So for each run that a test here
# marks `fast`, this counts the basic blocks executed with checks off, plainly and under Sidecheck,
# which must save nine tenths of those that the checks add.
set -eu
here=$(dirname "$0")

$CC -O2 -c "$here/support/count-blocks.c"

blocks() {
  # shellcheck disable=SC2086 # The runner and the arguments are lists of words.
  { ${TARGET_RUNNER:-} "./$1" $2 >/dev/null; } 2>&1
}

for source in "$here"/*.c "$here"/*.cc; do
  mapfile -t runs < <(sed -n 's|^// { dg-run pass \(.*\) } fast$|\1|p' "$source")
  [ ${#runs[@]} != 0 ] || continue
  read -ra compiler <<<"$([[ $source == *.c ]] && echo "$CC" || echo "$CXX")"
  build=("${compiler[@]}" -O2 -fsanitize-coverage=trace-pc "$source" count-blocks.o)
  "${build[@]}" -DNDEBUG -o off
  "${build[@]}" -D_GLIBCXX_ASSERTIONS -o plain
  "$SIDECHECK" --mode=exact "${build[@]}" -D_GLIBCXX_ASSERTIONS -o hoisted

  for run in "${runs[@]}"; do
    off=$(blocks off "$run")
    added=$(($(blocks plain "$run") - off))
    left=$(($(blocks hoisted "$run") - off))
    echo "the checks add $added blocks, and $left are left"
    if [ "$added" -ge 100 ] && [ $((left * 10)) -le "$added" ]; then verdict=PASS; else verdict=FAIL; fi
    echo "$verdict: ${source##*/} takes the fast copy with '$run'"
  done
done
