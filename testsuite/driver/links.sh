#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Real links through the launcher. One that uses nothing from libhelper must be the plain link.
# shellcheck source=testsuite/lib/cases.sh
. "$SIDECHECK_SRCDIR/testsuite/lib/cases.sh"

example=$SIDECHECK_SRCDIR/testsuite/packaging/released
top=$PWD
build=$(realpath "$SIDECHECK_BUILDDIR")
echo 'int main(void) { return 0; }' >empty.c
"$CC" -O2 -fPIC -c empty.c "$example/program.c"
"$CC" -O2 -fPIC -flto -frandom-seed=1 -c empty.c -o empty-lto.o
"$SIDECHECK" "$CC" -O2 -fPIC -c "$example/library.c"
"$SIDECHECK" --explain "$CC" -O2 -fPIC -flto -c "$example/library.c" -o library-lto.o

linkers=()
for linker in bfd gold lld; do
  if "$CC" -fuse-ld=$linker empty.o 2>/dev/null; then linkers+=("-fuse-ld=$linker"); fi
done

# conda-forge's GCC gives every link a run path, which a static PIE does not survive.
"$CC" empty.o -o empty
has_own_run_path=$(readelf -d empty | sed -n /PATH/p)

same_as_plain() {
  "$CC" "$@" -o out
  mv out plain
  "$SIDECHECK" "$CC" "$@" -o out
  cmp plain out
}

runs_with_the_helper() {
  SIDECHECK_OPTIONS=stats=1 ./a.out >output 2>stats
  grep -x 'done' output
  grep on_helper= stats
  not ./a.out gather 2>message
  grep 'gather: Assertion' message
}

# link ARGUMENT...: links the example, which uses libhelper, and runs it.
link() {
  "$SIDECHECK" "$CC" "$top/program.o" "$top/library.o" -lm "$@"
  runs_with_the_helper
}

mentions_libhelper() {
  readelf -d "$1" >dynamic
  grep -F -e libhelper -e "$build" dynamic
}

test_a_link_without_libhelper_has_the_plain_bytes() {
  for linker in "${linkers[@]}"; do
    same_as_plain "$linker" "$top/empty.o"
    same_as_plain "$linker" "$top/empty.o" -shared -Wl,--no-as-needed
    [ "$linker" = -fuse-ld=lld ] || same_as_plain "$linker" -O2 -flto "$top/empty-lto.o"
  done
  same_as_plain -static "$top/empty.o"
  LD_RUN_PATH=/own same_as_plain "$top/empty.o"
}

test_a_program_gets_nothing_for_its_librarys_sake() {
  [ -z "$("$CC" -print-sysroot)" ] || exit 77 # Its linker looks up run paths under that root.
  "$SIDECHECK" "$CC" -shared "$top/library.o" -lm -o library.so
  mentions_libhelper library.so
  same_as_plain "$top/program.o" ./library.so -lm
  mv out a.out
  runs_with_the_helper
}

test_a_weak_reference_is_no_use_of_libhelper() {
  printf '#include <setjmp.h>\nvoid leave(jmp_buf to) { longjmp(to, 1); }\n' >a.c
  "$SIDECHECK" "$CC" -O2 -fPIC -c a.c
  nm a.o | grep 'w sidecheck_'
  same_as_plain -shared a.o
}

test_a_partial_link_is_the_plain_one_however_it_is_asked_for() {
  echo -r >options
  for option in -r --for-linker=-r -Wl,@options -Wl,--relocatable -Wl,-i; do
    same_as_plain -nostdlib -no-pie "$top/library.o" $option
  done
}

test_a_header_is_precompiled_however_it_is_asked_for() {
  echo 'int f(void);' | tee h.in >h.h
  "$SIDECHECK" "$CC" --language=c-header h.in -o h.gch
  "$SIDECHECK" "$CC" --include-directory . h.h
  [ -s h.gch ]
  [ -s h.h.gch ]
}

test_each_linker_adds_libhelper_and_its_run_path() {
  for linker in "${linkers[@]}"; do
    link "$linker"
    mentions_libhelper a.out
  done
  echo "'$top/library.o' -shared -o 'a library.so'" >options
  "$SIDECHECK" "$CC" @options
  mentions_libhelper 'a library.so'
}

test_the_users_run_path_comes_first() {
  LD_RUN_PATH=/own link -Wl,-rpath=/other
  mentions_libhelper a.out | grep "\[/other:.*$build"
  not grep /own dynamic
  [ -z "$has_own_run_path" ] || return 0
  LD_RUN_PATH=/own link
  mentions_libhelper a.out | grep '\[/own:/'
}

test_a_link_that_takes_no_shared_library_gets_the_archive() {
  link -static
  [ -n "$has_own_run_path" ] || link -static-pie
  link -static -nodefaultlibs -Wl,--start-group,-lgcc,-lgcc_eh,-lc,--end-group
  not mentions_libhelper a.out
}

test_a_linker_that_overlooks_missing_symbols_still_gets_libhelper() {
  link -s -no-pie -Wl,--unresolved-symbols=ignore-all
  link -s -static -Wl,--warn-unresolved-symbols
}

test_static_helper() {
  for linker in "${linkers[@]}"; do
    "$SIDECHECK" --static-helper "$CC" "$linker" "$top/program.o" "$top/library.o" -lm
    not mentions_libhelper a.out
    runs_with_the_helper
  done
  "$SIDECHECK" --static-helper "$CC" -shared "$top/library.o" -lm -o library.so
  not mentions_libhelper library.so
  "$CC" "$top/program.o" ./library.so -lm
  runs_with_the_helper
  "$CC" "$top/empty.o" -o plain
  "$SIDECHECK" --static-helper "$CC" "$top/empty.o"
  cmp plain a.out
}

test_link_time_optimisation_runs_once_and_leaves_no_file() {
  mkdir temporary
  for option in -fuse-ld=bfd -fuse-ld=gold -static; do
    [[ "${linkers[*]} -static" == *$option* ]] || continue
    TMPDIR=$PWD/temporary "$SIDECHECK" "$CC" -O2 -flto $option "$top/program.o" \
      "$top/library-lto.o" -lm 2>notes
    [ "$(grep -c 'note: .*ahead on the helper' notes)" = 1 ]
    not grep 'undefined' notes
    runs_with_the_helper
  done
  rmdir temporary
}

test_a_link_that_fails_names_only_its_own_fault() {
  not "$SIDECHECK" "$CC" "$top/library.o" -lm 2>errors
  [ "$(grep -c 'undefined reference' errors)" = 1 ]
  grep 'undefined reference to .main' errors
  [ ! -e a.out ]
}

test_a_question_to_the_linker_is_answered() {
  diff <("$SIDECHECK" "$CC" -Wl,--version 2>/dev/null) <("$CC" -Wl,--version 2>/dev/null)
}

test_the_users_own_collect2_still_runs() {
  mkdir own
  printf '#!/bin/sh\ntouch ran\nexec "%s" "$@"\n' "$("$CC" -print-prog-name=collect2)" >own/collect2
  chmod +x own/collect2
  link -Bown/
  [ -e ran ]
}

run_cases
