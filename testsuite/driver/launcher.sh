#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# What the launcher hands to the compiler. A stand-in for GCC prints its arguments, one to a line.
# shellcheck source=testsuite/lib/cases.sh
. "$SIDECHECK_SRCDIR/testsuite/lib/cases.sh"

# fake_compiler NAME BANNER
fake_compiler() {
  cat >"$1" <<EOF
#!/bin/sh
if [ "\$*" = -v ]; then printf 'Using built-in specs.\nTarget: $GCC_MACHINE\n$2\n' >&2; exit; fi
printf '%s\n' "\$@"
EOF
  chmod +x "$1"
}
fake_compiler gcc "gcc version $GCC_VERSION (Test)"
fake_compiler old-gcc "gcc version 4.9.4"
fake_compiler clang "clang version 19.1.0"
fakes=$PWD

# modes ARGUMENT...: the modes that the plugin is given, in order.
modes() {
  "$SIDECHECK" "$@" -### -c -xc /dev/null 2>&1 | grep '/cc1 ' | grep -o 'sidecheck-mode=[a-z]*' |
    cut -d= -f2 | xargs || true
}

write_program() {
  printf '#include <assert.h>\nint main(int n, char **v) { assert(n < 2); return 0; }\n' >"$1"
}

test_arguments_pass_through_unchanged() {
  "$SIDECHECK" --mode=exact --explain "$fakes/gcc" -c 'a b.c' '' "-DX=\"it's\"" @missing >actual
  printf '%s\n' "-fplugin=$(realpath "$SIDECHECK_PLUGIN")" -fplugin-arg-sidecheck-mode=exact \
    -fplugin-arg-sidecheck-explain -c 'a b.c' '' "-DX=\"it's\"" @missing | diff - actual
}

test_a_32_bit_program_does_without_libhelper() {
  [[ $GCC_MACHINE == x86_64-* ]] || exit 77
  [ "$(modes --mode=fenced "$CC" -m32)" = 'fenced exact' ]
  [ "$(modes --mode=fenced "$CC" -m32 -m64)" = fenced ]
}

test_freestanding_code_defaults_to_exact() {
  printf '%s\r\n' "'-DA=1 2'" @inner >outer
  echo -ffreestanding >inner
  for option in -ffreestanding -nostdlib --no-standard-libraries -nostartfiles @outer; do
    [ "$(modes --mode=fenced "$CC" "$option")" = 'exact fenced' ]
  done
  [ -z "$(modes "$CC" -shared -nostdlib)" ]
  [ -z "$(modes "$CC" "-DX=' -nostdlib '" -Xlinker -nostdlib)" ]
}

test_two_launchers_act_as_one() {
  write_program a.c
  printf '#!/bin/sh\nexec "$@"\n' >distcc
  printf '#!/bin/sh\nexec "%s" --report=checks "%s" "$@"\n' "$SIDECHECK" "$CC" >script
  chmod +x distcc script
  for inner in "$SIDECHECK --report=checks $CC" "./distcc $SIDECHECK --report=checks $CC" ./script; do
    # shellcheck disable=SC2086 # a list of words
    "$SIDECHECK" --mode=exact $inner -O2 a.c 2>said
    [ ! -s said ]
    grep '"mode":"exact"' checks/*.jsonl
    rm -r checks
  done
}

test_options_as_people_type_them() {
  [ "$(modes --mode=exact -- "$CC")" = exact ]
  echo 'void a(void), b(int, int); void f(int i) { if (i == 1) a(); if (i == 2) b(i, i); }' >a.c
  for names in 'a, b' 'a(),b(int, int)'; do
    HOME=$PWD "$SIDECHECK" --report=~/checks --handler="$names" "$CC" -O2 -c a.c
    [ "$(grep -c '"kind":"assert"' checks/*.jsonl)" = 2 ]
  done
}

test_queries_are_the_compilers_own() {
  for query in -v --version -dumpversion -print-search-dirs; do
    diff <("$SIDECHECK" "$CC" "$query" 2>&1) <("$CC" "$query" 2>&1)
  done
}

test_preprocessing_and_standard_input() {
  write_program a.c
  diff <("$SIDECHECK" "$CC" -E a.c) <("$CC" -E a.c)
  "$SIDECHECK" --explain "$CC" -O2 -xc - -o 'a program' <a.c 2>notes
  grep -q 'note: check' notes
  './a program'
  not './a program' fault
}

test_the_compilers_status_is_returned() {
  echo 'not C' >a.c
  "$SIDECHECK" "$CC" -c a.c || echo $? >status
  grep -qx 1 status
}

test_the_plugin_is_loaded_once() {
  write_program a.c
  "$SIDECHECK" --explain "$SIDECHECK" "$CC" -O2 -c a.c 2>notes
  [ "$(grep -c 'note: check' notes)" = 1 ]
  cp "$SIDECHECK_PLUGIN" .
  "$SIDECHECK" --explain "$CC" -fplugin=./sidecheck.so -O2 -c a.c 2>notes
  [ "$(grep -c 'note: check' notes)" = 1 ]
}

# refuses EXPECTED ARGUMENT...
refuses() {
  not "$SIDECHECK" "${@:2}" >output 2>error
  [ ! -s output ]
  [ "$(wc -l <error)" = 1 ]
  grep -E "^sidecheck: .*$1" error
}

test_mistakes_get_one_line() {
  refuses 'explain.*report' --bogus "$fakes/gcc" a.c
  refuses 'exact.*fenced.*relaxed' --mode=fast "$fakes/gcc" a.c
  refuses 'prove.*hoist' --disable=prove,all "$fakes/gcc" a.c
  refuses 'no compiler' --explain
  refuses 'no compiler'
  refuses "'void die' is not a function's name" --handler='void die' "$fakes/gcc" a.c
  refuses "cannot expand the '~'" --report=~nobody/checks "$fakes/gcc" a.c
  refuses 'count.*needs.*report=DIR' --count "$fakes/gcc" a.c
  refuses "cannot run 'no-such-gcc'" no-such-gcc a.c
}

test_help_and_version() {
  "$SIDECHECK" --version >version
  grep "plugin for GCC $GCC_VERSION" version
  "$SIDECHECK" --help >help
  grep -oE -- '^  --[a-z]+' help | tr -d ' -' >options
  grep -x mode options
  while read -r option; do
    grep -F -- "\\-\\-$option" "$SIDECHECK_SRCDIR/docs/sidecheck.1"
  done <options
}

test_without_a_plugin_it_says_so_once_and_compiles_plainly() {
  export XDG_CACHE_HOME=$PWD/cache
  "$SIDECHECK" "$fakes/old-gcc" -c conftest.c 2>said
  [ ! -s said ]
  for file in 1 2 3 4 5 6; do
    "$SIDECHECK" --explain "$fakes/old-gcc" $file.c >arguments-$file 2>>said &
  done
  wait
  [ "$(cat arguments-6)" = 6.c ]
  [ "$(wc -l <said)" = 1 ]
  grep 'no plugin for GCC 4.9.4.*configure' said

  touch -d '1 hour ago' cache/sidecheck/*
  "$SIDECHECK" "$fakes/old-gcc" a.c 2>said
  grep 'no plugin' said
  "$SIDECHECK" "$fakes/clang" a.c 2>said
  grep 'is not GCC' said
}

run_cases
