#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# What `make install`, `make install-gcc-plugin` and `make uninstall` leave behind.
# shellcheck source=testsuite/lib/cases.sh
. "$SIDECHECK_SRCDIR/testsuite/lib/cases.sh"

source=$SIDECHECK_SRCDIR/docs/example/series.c

test_an_installation_can_be_moved() {
  stage_install install
  mv stage 'moved, with spaces'
  "${prefix_bin/stage/moved, with spaces}/sidecheck" --disable=assign "$CC" -O2 -shared -fPIC \
    "$source" -o series.so
  ldd series.so | grep "libhelper.* => $PWD/moved, with spaces/"
}

test_plugins_install_side_by_side() {
  stage_install install
  mkdir "$prefix_lib/sidecheck/$GCC_MACHINE/99.1.0"
  touch "$prefix_lib/sidecheck/$GCC_MACHINE/99.1.0/sidecheck.so"
  cat >gcc-99 <<EOF
#!/bin/sh
printf '%s\n' "\$*" "Target: $GCC_MACHINE" "gcc version 99.1.0"
EOF
  chmod +x gcc-99
  "$prefix_bin/sidecheck" ./gcc-99 -c a.c >arguments
  grep -- '-fplugin=.*/99.1.0/sidecheck.so' arguments
  "$prefix_bin/sidecheck" "$CC" -### -c "$source" 2>arguments
  grep -- "-fplugin=.*/$GCC_VERSION/sidecheck.so" arguments
}

test_the_plugin_loads_by_its_short_name() {
  stage_install install-gcc-plugin
  "$CC" -iplugindir="$PWD/stage$("$CC" -print-file-name=plugin)" -fplugin=sidecheck \
    -fplugin-arg-sidecheck-explain -O2 -c "$source" 2>notes
  grep 'note: .*check' notes
}

test_uninstall_removes_every_file() {
  stage_install install-gcc-plugin
  make -s -C "$SIDECHECK_BUILDDIR" uninstall DESTDIR="$PWD/stage"
  find stage ! -type d | tee left
  [ ! -s left ]
}

run_cases
