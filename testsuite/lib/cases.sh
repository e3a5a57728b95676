# shellcheck shell=bash
# SPDX-License-Identifier: GPL-3.0-or-later
# For test scripts: every function named test_* is one case, run in a directory of its own. A case
# fails at its first failing command.

run_cases() {
  local case status
  for case in $(compgen -A function test_); do
    mkdir "$case"
    (
      exec {BASH_XTRACEFD}>&2 # the trace stays out of what a case redirects
      set -eux -o pipefail
      cd "$case"
      "$case"
    ) >"$case.log" 2>&1
    status=$?
    case $status in
    0) echo "PASS: ${case#test_}" ;;
    77) echo "SKIP: ${case#test_}" ;;
    *)
      sed 's/^/  /' "$case.log" | tail -n 60
      echo "FAIL: ${case#test_}"
      ;;
    esac
  done
}

# Skips the case unless these programs exist.
needs() {
  local program
  for program; do
    command -v "$program" || exit 77
  done
}

# `! COMMAND` would not stop a case.
not() {
  if "$@"; then return 1; fi
}

# Makes the install target given under ./stage, and sets $prefix_bin and $prefix_lib to where it went.
stage_install() {
  make -s -C "$SIDECHECK_BUILDDIR" "$1" DESTDIR="$PWD/stage"
  prefix_bin=$(dirname "$(find "$PWD/stage" -type f -name sidecheck)")
  prefix_lib=$(dirname "$(find "$PWD/stage" -name libhelper.la)")
  export prefix_bin prefix_lib
}
