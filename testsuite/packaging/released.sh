#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# What release 0.1.0 (commit 490e88a) made still works. It wrote the assembly and the report in
# released/ with these commands, in a directory called /project. Never write them again.
#
#   flags='-O2 -fno-math-errno -fno-ident -S'
#   sidecheck --report=report --disable=assign gcc $flags -fPIC library.c
#   sidecheck --report=report --disable=assign,speculate gcc $flags program.c
# shellcheck source=testsuite/lib/cases.sh
. "$SIDECHECK_SRCDIR/testsuite/lib/cases.sh"

released=$SIDECHECK_SRCDIR/testsuite/packaging/released
helper=$SIDECHECK_BUILDDIR/.libs

# outcome DIRECTORY FAULT: everything that the program there prints, and its status.
outcome() {
  ("$1/program" "$2" 2>&1 && echo 0) || echo $?
}

behaves_as_the_plain_build() {
  mkdir plain
  "$CC" -O2 -fno-math-errno -fmacro-prefix-map="$released/=" "$released"/*.c -lm -o plain/program
  for fault in none gather in_strips one_by_one by_value sent_early in_place; do
    outcome plain $fault >expected
    [ $fault = none ] || grep "$fault: Assertion" expected
    for setting in auto always off; do
      SIDECHECK_OPTIONS=helper=$setting outcome . $fault | diff expected -
    done
  done
  SIDECHECK_OPTIONS=helper=always:stats=1 ./program 2>stats
  [ "$(nproc)" -lt 2 ] || grep 'on_helper=[1-9]' stats
}

needs_x86_64() {
  [[ $GCC_MACHINE == x86_64-* ]] || exit 77
}

test_the_assembly_uses_every_released_entry_point() {
  sed -n '1,/^} SIDECHECK_1;/s/^ *\(sidecheck_[a-z_]*\);/\1/p' \
    "$SIDECHECK_SRCDIR/runtime/libhelper.map" | sort >exported
  [ "$(wc -l <exported)" = 12 ]
  grep -oh 'sidecheck_[a-z_]*' "$released"/*.s | sort -u | diff exported -
}

test_objects_run_with_the_shared_library() {
  needs_x86_64
  "$SIDECHECK" "$CC" "$released"/*.s -lm -o program
  behaves_as_the_plain_build
}

test_objects_run_with_the_archive() {
  needs_x86_64
  "$SIDECHECK" --static-helper "$CC" "$released"/*.s -lm -o program
  behaves_as_the_plain_build
}

# The library is linked against a stand-in with the name and symbol versions of that release's
# libhelper, so that it asks the loader for just what a library linked then asks for.
test_a_shared_library_runs_without_being_linked_again() {
  needs_x86_64
  {
    echo '__thread long sidecheck_thread[4]; long sidecheck_min_job_cycles;'
    printf 'void sidecheck_%s(void) {}\n' reserve{,_cheap,_strip} publish join failing \
      ahead_{begin,next} dispatch leaving
  } >old.c
  echo 'SIDECHECK_1 { sidecheck_*; };
        SIDECHECK_2 { sidecheck_dispatch; sidecheck_leaving; } SIDECHECK_1;' >old.map
  "$CC" -shared -fPIC old.c -Wl,--version-script=old.map,-soname=libhelper.so.0 -o old.so
  "$CC" -shared "$released/library.s" old.so -lm -Wl,-rpath,"$helper" -o library.so
  "$CC" "$released/program.s" ./library.so old.so -lm -Wl,-rpath,"$helper" -o program
  rm old.so
  behaves_as_the_plain_build
}

test_the_report_opens() {
  "$SIDECHECK" report "$released/report" --html page.html >summary
  grep '^7 checks in 2 compilations: 7 moved' summary
  grep 'runs behind on the helper' page.html
}

run_cases
