#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# Runs the scenarios with libhelper itself under ThreadSanitizer, whose reports would fail them.
set -eu
[ -z "${TARGET_RUNNER:-}" ] || exit 77
number=0
for source in "$SIDECHECK_SRCDIR"/runtime/*.cc "$SIDECHECK_SRCDIR"/testsuite/runtime/*.cc; do
  # shellcheck disable=SC2086 # CXX may have arguments
  $CXX -std=c++17 -g1 -fsanitize=thread -I"$SIDECHECK_SRCDIR/runtime" -c "$source" -o $number.o
  number=$((number + 1))
done
# shellcheck disable=SC2086
$CXX -fsanitize=thread ./*.o -o scenarios
# The sanitizer's fixed layout can collide with a randomised one.
status=0
TSAN_OPTIONS=atexit_sleep_ms=0 SCENARIO_RECORDS=100000 setarch -R ./scenarios >log || status=$?
# Scenarios about signals and fork opt out by design, and run in the plain program.
sed /^SKIP/d log
exit $status
