#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Runs DejaGnu once per CPU over one shared list of tests, and adds up the results. The build tree's
# `run-tests` calls it with the environment set.
#
#   run-tests [-v] [PATTERN]...    only tests whose path contains a match; -v lists passes too
set -eu

shown='FAIL|ERROR|UNRESOLVED|XPASS'
if [ "${1-}" = -v ]; then
  shown="$shown|PASS|UNSUPPORTED"
  shift
fi
if ! command -v runtest >/dev/null; then
  echo "run-tests: DejaGnu is missing: install dejagnu" >&2
  exit 1
fi

export SIDECHECK=$SIDECHECK_BUILDDIR/sidecheck
export SIDECHECK_PLUGIN=$SIDECHECK_BUILDDIR/sidecheck.so
export SIDECHECK_RESULTS=$SIDECHECK_BUILDDIR/test-results
export SIDECHECK_TEST_PATTERNS="$*"
export XDG_CACHE_HOME=$SIDECHECK_RESULTS/cache CCACHE_DIR=$SIDECHECK_RESULTS/ccache
export LC_ALL=C DEJAGNU=/dev/null GFORTRAN_ERROR_BACKTRACE=0
unset MAKEFLAGS MAKELEVEL MFLAGS SIDECHECK_OPTIONS CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
unset ASAN_OPTIONS LSAN_OPTIONS TSAN_OPTIONS UBSAN_OPTIONS
ulimit -c 0

rm -rf "$SIDECHECK_RESULTS"
mkdir -p "$SIDECHECK_RESULTS"
cd "$SIDECHECK_RESULTS"

for worker in $(seq "${JOBS:-$(nproc)}"); do
  mkdir "worker-$worker"
  (
    cd "worker-$worker"
    runtest --all --tool sidecheck --srcdir "$SIDECHECK_SRCDIR/testsuite" </dev/null 2>&1 |
      tee output | grep -aE --line-buffered "^($shown):" || true
    grep -q '=== sidecheck Summary' output || echo "ERROR: runtest stopped early" | tee -a output
  ) &
done
wait

cat worker-*/sidecheck.log >sidecheck.log
grep -ahE '^[A-Z]+:' worker-*/output | sort -k2 >sidecheck.sum
count() { grep -acE "^($1):" sidecheck.sum || true; }
passed=$(count PASS)
failed=$(count 'FAIL|ERROR|UNRESOLVED|XPASS')
skipped=$(count UNSUPPORTED)

[ "$skipped" = 0 ] || echo "$skipped skipped: see UNSUPPORTED in $PWD/sidecheck.sum"
[ "$failed" = 0 ] || echo "Commands and their output are in $PWD/sidecheck.log"
[ $((passed + failed + skipped)) != 0 ] || echo "No test matches '$*'"
echo "$passed passed, $failed failed"
[ "$failed" = 0 ] && [ "$passed" != 0 ] # A run that skips everything has shown nothing.
