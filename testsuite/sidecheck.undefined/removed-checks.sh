#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# A guard that is always false would still match the plain build. So each run that a test here or in
# sidecheck.evidence/ marks `fast` is counted, under the test's first options: nine tenths of the
# checks that it executes must have been removed.
set -eu
here=$(dirname "$0")

for source in "$here"/*.{c,cc,f90} "$here"/../sidecheck.evidence/*.{c,cc}; do
  mapfile -t runs < <(sed -n 's/^\(\/\/\|!\) { dg-run pass \(.*\) } fast$/\2/p' "$source")
  [ ${#runs[@]} != 0 ] || continue
  case $source in
  *.c) read -ra compiler <<<"$CC" ;;
  *.cc) read -ra compiler <<<"$CXX" ;;
  *) read -ra compiler <<<"$FC" ;;
  esac
  read -ra flags < <(sed -n 's/.*{ dg-options "\(.*\)" }$/\1/p' "$source")
  rm -rf report
  "$SIDECHECK" --count --report="$PWD/report" "${compiler[@]}" "$source" "${flags[@]}" -o program

  for run in "${runs[@]}"; do
    rm -f report/counts/*
    # shellcheck disable=SC2086 # The arguments are a list of words.
    ./program $run >/dev/null
    removed=$("$SIDECHECK" report report | sed -n 's/^Of .* executed checks, >\?\([0-9]*\).*/\1/p')
    echo "$removed% are removed"
    if [ "${removed:-0}" -ge 90 ]; then verdict=PASS; else verdict=FAIL; fi
    echo "$verdict: ${source##*/} takes the fast copy with '$run'"
  done
done
