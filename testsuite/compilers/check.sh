#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Builds Sidecheck for each GCC, in compilers/MACHINE-VERSION, and runs $COMPILER_TESTS there. By
# default these are all that have plugin headers, on the PATH or fetched by fetch.sh.
#
#   check.sh SOURCE-DIRECTORY [GCC]...
set -u
shopt -s nullglob
unset MAKEFLAGS MAKELEVEL MFLAGS

sources=$(realpath "$1")
shift
read -ra patterns <<<"$COMPILER_TESTS"
if [ $# = 0 ]; then
  mapfile -t found < <(compgen -c | grep -E '^(.*-linux-gnu-)?gcc(-[0-9]+)?$' | sort -u)
  set -- "${found[@]}" "$PWD"/compilers/toolchains/*/bin/*-linux-gnu-gcc
fi

# A compiler with a system root of its own does not search /usr/include.
mkdir -p compilers/include
for library in /usr/include/{boost,eigen3}; do
  [ ! -d "$library" ] || ln -sf "$library" compilers/include
done
export CPLUS_INCLUDE_PATH=$PWD/compilers/include

# check GCC MACHINE, in the current directory
check() {
  local runner=
  if [ "${2%%-*}" != "$(uname -m)" ]; then
    runner="qemu-${2%%-*} -L /usr/$2"
  fi
  "$sources/configure" -q --enable-werror TARGET_CC="$1" TARGET_RUNNER="$runner" &&
    make -s -j"${JOBS:-$(nproc)}" && ./run-tests "${patterns[@]}"
}

declare -A seen
summary=
status=0
for gcc; do
  machine=$("$gcc" -dumpmachine) && version=$("$gcc" -dumpfullversion) || exit
  name=$machine-$version
  [ -z "${seen[$name]-}" ] || continue
  seen[$name]=1
  if [ "${version%%.*}" -lt 12 ] || [ ! -f "$("$gcc" -print-file-name=plugin)/include/gcc-plugin.h" ]; then
    summary+="$name: skipped: older than GCC 12, or without plugin headers"$'\n'
    continue
  fi
  echo "== $name"
  mkdir -p "compilers/$name"
  (cd "compilers/$name" && check "$gcc" "$machine") >"compilers/$name.log" 2>&1 || status=1
  result=$(grep -E '^[0-9]+ passed' "compilers/$name.log") || result="did not build"
  summary+="$name: $result (compilers/$name.log)"$'\n'
done
printf %s "$summary"
exit $status
