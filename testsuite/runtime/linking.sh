#!/bin/sh
# SPDX-License-Identifier: GPL-3.0-or-later
# libhelper as users link it, and SIDECHECK_OPTIONS as they write it.
set -eu
[ "$(nproc)" -ge 2 ] || exit 77
here=$SIDECHECK_SRCDIR/testsuite/runtime
libraries=$SIDECHECK_BUILDDIR/.libs
export LD_LIBRARY_PATH="$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
status=0

# shellcheck disable=SC2086 # CC may have arguments
build() { $CC -O2 -I"$SIDECHECK_SRCDIR/runtime" -L"$libraries" "$@"; }

# expect NAME PATTERN COMMAND...: the command's output, then its status, as one line.
expect() {
  name=$1 pattern=$2
  shift 2
  actual=$({ "$@" && echo 0 || echo $?; } 2>&1 | tr '\n' '|')
  if printf '%s\n' "$actual" | grep -Eqx "$pattern\|"; then
    echo "PASS: $name"
  else
    echo "FAIL: $name"
    echo "got $actual"
    status=1
  fi
}

# shellcheck disable=SC2086,SC2317 # the runner is a list of words; `expect` calls this
run() {
  options=$1
  shift
  SIDECHECK_OPTIONS=$options ${TARGET_RUNNER:-} "$@"
}

# shellcheck disable=SC2317
exported() { nm -D --defined-only "$libraries/libhelper.so" | awk '$2 != "A" { print $3 }'; }
# shellcheck disable=SC2317
first_version() { exported | grep -c '@@SIDECHECK_1$'; }
# ISO C reserves these names, so no program has functions of its own by them.
reserved='_.*|mem(chr|cmp|cpy|move|set)|strlen|getenv|atexit|thrd_(create|detach)|tss_(create|delete|set)'
# shellcheck disable=SC2317
unreserved_in_library() {
  nm -D --undefined-only "$libraries/libhelper.so" | sed 's/.* //; s/@.*//' | sed -E "/^($reserved)$/d"
}
# The archive also names functions for the sake of GCC's libraries, without a relocation.
# shellcheck disable=SC2317
unreserved_in_archive() {
  nm --undefined-only "$libraries/libhelper.a" | sed -n 's/.* [Uw] //p' >undefined
  readelf -rW "$libraries/libhelper.a" | awk '$5 != "" { print $5 }' | grep -Fxf undefined |
    sed -E "/^($reserved|sidecheck_.*)$/d"
}
# shellcheck disable=SC2317
needed() { readelf -d "$libraries/libhelper.so" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p'; }

expect "only versioned entry points are exported" '(sidecheck_[a-z_]+@@SIDECHECK_[123]\|){15}0' exported
expect "the first version is unchanged" '10\|0' first_version
expect "the library calls no function that a program may define" 0 unreserved_in_library
expect "the archive calls no function that a program may define" 0 unreserved_in_archive
expect "only libc is needed" 'libc\.so\.6\|(ld-linux[^|]*\|)?0' needed

forced=helper=always:stats=1
on_helper='sidecheck: on_helper=1000 on_main=0 waits=[0-9]+\|0'
on_main='sidecheck: on_helper=0 on_main=1000 waits=0\|0'
for flags in -static -flto -fopenmp -pie; do
  build "$here/client.c" -fPIE $flags -lhelper -o client
  expect "$flags passes" "$on_helper" run $forced ./client
  expect "$flags fails" "[^|]*Assertion .value < 1000' failed.*\|134" run $forced ./client 1001
done

if build "$here/client.c" -static -fsplit-stack -lhelper -o split 2>/dev/null; then
  expect "-static -fsplit-stack passes" "$on_helper" run $forced ./split
fi

expect "no options, no output" 0 run '' ./client
expect "a short program needs no helper" "$on_main" run stats=1 ./client
expect "helper=off" "$on_main" run helper=off:stats=1 ./client
expect "helper=idle" 'sidecheck: on_helper=[0-9]+ on_main=[1-9][0-9]* waits=[0-9]+\|0' \
  run helper=idle:stats=1 ./client
expect "the last setting wins" "$on_helper" run :helper=off:helper=idle::stats=0:$forced: ./client
expect "blanks and a carriage return" "$on_helper" \
  run "$(printf ' helper = always :\thelpers=2: stats=1 \r')" ./client
while read -r bad cause; do
  expect "$bad gets one line" "sidecheck: ignoring '$bad' in SIDECHECK_OPTIONS: $cause\|$on_helper" \
    run "helper=always:$bad:stats=1" ./client
done <<END
helper=sometimes expected auto, off or always
helper expected auto, off or always
helper=off,stats=1 pairs are separated by ':'
helpers=0 expected a number from 1 to 256
helpers=257 expected a number from 1 to 256
stats=2 expected 0 or 1
cpu= expected the number of a CPU
cpu=-1 expected the number of a CPU
cpu=1x expected the number of a CPU
cpu=8191 no CPU with that number is online
cpu=99999999999 no CPU with that number is online
%s%n=1 the keys are helper, helpers, cpu and stats
END

# This stands in for the kernel's word that a program is set-user-ID: 23 is AT_SECURE.
echo 'unsigned long __getauxval(unsigned long type) { return type == 23; }' >secure.c
build "$here/client.c" secure.c -lhelper -o secure
expect "a set-user-ID program ignores the options" 0 run stats=1 ./secure

build "$here/loader.c" -o loader
build "$here/client.c" -fPIC -shared -lhelper -o shared.so
build "$here/client.c" -fPIC -shared "$libraries/libhelper.a" -o embedded.so
expect "dlclose, with the shared library" 'sidecheck: on_helper=300 on_main=0 waits=[0-9]+\|0' \
  run $forced ./loader ./shared.so
expect "dlclose, with the static library" '(sidecheck: on_helper=100 on_main=0 waits=[0-9]+\|){3}0' \
  run $forced ./loader ./embedded.so
exit $status
