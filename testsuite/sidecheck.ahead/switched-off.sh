#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# With mode=exact or disable=ahead, a loop that would run ahead has no use for libhelper.
# shellcheck source=testsuite/lib/cases.sh
. "$SIDECHECK_SRCDIR/testsuite/lib/cases.sh"

compile() {
  # shellcheck disable=SC2086 # CC may hold options.
  "$SIDECHECK" --explain "$@" $CC -O2 -c "$SIDECHECK_SRCDIR/testsuite/sidecheck.ahead/indirect.c" 2>notes
}

test_the_default_calls_libhelper() {
  compile
  grep 'ahead on the helper' notes
  grep sidecheck_ahead_begin indirect.o
}

test_exact_mode_links_without_libhelper() {
  compile --mode=exact
  not grep 'ahead on the helper' notes
  $CC indirect.o
}

test_disabling_ahead_leaves_the_checks() {
  compile --disable=ahead
  not grep 'ahead on the helper' notes
  not grep sidecheck_ahead_begin indirect.o
}

run_cases
