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

links() {
  "$SIDECHECK" "$fakes/gcc" "$@" >arguments
  grep -q libhelper arguments
}

write_program() {
  printf '#include <assert.h>\nint main(int n, char **v) { assert(n < 2); return 0; }\n' >"$1"
}

test_arguments_pass_through_unchanged() {
  "$SIDECHECK" --mode=exact --explain "$fakes/gcc" -c 'a b.c' '' "-DX=\"it's\"" @missing >actual
  printf '%s\n' "-fplugin=$(realpath "$SIDECHECK_PLUGIN")" -fplugin-arg-sidecheck-mode=exact \
    -fplugin-arg-sidecheck-explain -c 'a b.c' '' "-DX=\"it's\"" @missing | diff - actual
}

test_libhelper_is_added_to_links() {
  links a.c
  links a.o -o program
  links -shared a.o
  links -o program -lmain
  links -xc -
  links -MD -MF a.d a.c
  links -x c-header a.h -x none a.c
  links a.o -Xlinker -E
  links -static a.o
  grep -q 'libhelper\.a$' arguments
  not grep -q rpath arguments
}

test_libhelper_is_added_to_nothing_else() {
  for stop in -c -S -E -M -MM -r -fsyntax-only; do
    not links "$stop" a.c
  done
  not links a.h -o a.h.gch
  not links -x c++-header prefix -o prefix.gch
  not links -I include -isystem more -o out --param a=1 --version
}

test_the_linkers_own_options_are_read() {
  not links -nostdlib -Wl,-r a.o
  not links -nostdlib -Xlinker --relocatable a.o
  for option in -Wl,-Bstatic -Wl,-z,now,--oformat=binary -N -Wl,--no-dynamic-linker; do
    links a.o "$option"
    grep 'libhelper\.a$' arguments
  done
  links a.o -Wl,-Bstatic -la -Wl,-Bdynamic,--push-state,-static -lb -Wl,--pop-state
  grep 'libhelper\.so$' arguments
}

test_a_static_libc_that_the_command_names_follows_libhelper() {
  links -static -nodefaultlibs a.o -lc -l gcc
  tail -n 5 arguments | xargs | grep -E 'libhelper\.a .*start-group -Wl,-lc -Wl,-lgcc .*end-group'
}

test_the_run_path_from_the_environment_is_kept() {
  LD_RUN_PATH=/own links a.o
  grep '^/own:/' arguments
  LD_RUN_PATH=/own links a.o -Wl,-rpath=/other
  not grep '^/own' arguments
}

test_a_32_bit_program_does_without_libhelper() {
  not links -m32 a.c
  grep -x -- -fplugin-arg-sidecheck-mode=exact arguments
  links -m32 -m64 a.c
}

test_freestanding_code_defaults_to_exact() {
  for option in -ffreestanding -mcmodel=kernel -nostdlib -nostartfiles; do
    "$SIDECHECK" --mode=fenced "$fakes/gcc" "$option" a.c >arguments
    [ "$(grep -o 'mode=.*' arguments | xargs)" = 'mode=exact mode=fenced' ]
  done
  links -shared -nostdlib a.c
  not grep mode=exact arguments
}

test_response_files_are_read() {
  printf '%s\r\n' "'-DA=1 2'" '"a b.c"' @inner >outer
  echo -c >inner
  not links @outer
  grep -qx @outer arguments
  echo '-DA=x\ -c' >inner
  links @outer
  echo @outer >inner
  links @outer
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

test_a_program_that_gains_nothing_has_no_libhelper() {
  write_program a.c
  "$SIDECHECK" "$CC" -O2 a.c
  readelf -d a.out >dynamic
  not grep libhelper dynamic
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
