#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Checks the Spin models exhaustively, and that each finds the faults planted in it.
# With the argument `long`, checks larger ones.
set -eu
command -v spin >/dev/null || exit 77
models=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
status=0

# verify EXPECTED-OUTPUT MODEL DEFINITION...
verify() {
  expected=$1 model=$2
  shift 2
  spin "$@" -a "$models/$model" >/dev/null
  cc -w -O"$optimisation" -DSAFETY -DCOLLAPSE -o pan pan.c
  ./pan -m200000 -n >log 2>&1 || true
  if grep -q "$expected" log && ! grep -q -e 'too small' -e 'out of memory' log; then
    echo "PASS: $model $*"
  else
    echo "FAIL: $model $*"
    cat log
    status=1
  fi
}

if [ "${1:-}" = long ]; then
  optimisation=2
  verify 'errors: 0' protocol.pml -DOWNERS=1 -DJOBS=7 -DMISSED_WAKE_UP
  verify 'errors: 0' protocol.pml -DOWNERS=2 -DJOBS=2 -DFORCED
  verify 'errors: 0' protocol.pml -DOWNERS=2 -DJOBS=2 -DMISSED_WAKE_UP
else
  optimisation=0
  verify 'errors: 0' protocol.pml -DOWNERS=1 -DJOBS=4 -DMISSED_WAKE_UP
  verify 'errors: 0' protocol.pml -DOWNERS=1 -DJOBS=4 -DFORCED
  verify 'errors: 0' protocol.pml -DOWNERS=2 -DJOBS=1 -DFORCED
  verify 'errors: 0' scan.pml
  verify 'errors: 0' pool.pml
  verify 'pan:1: invalid end state' protocol.pml -DOWNERS=1 -DJOBS=2 -DFORCED -DBREAK_SLEEP
  verify 'pan:1: assertion violated' protocol.pml -DOWNERS=1 -DJOBS=2 -DBREAK_JOIN
  verify 'pan:1: assertion violated' scan.pml -DBREAK_WITHDRAW
  verify 'pan:1: invalid end state' pool.pml -DBREAK_ORDER
fi
exit $status
