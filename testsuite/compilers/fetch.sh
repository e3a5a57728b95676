#!/bin/bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Installs conda-forge's GCC 13 to 16 under a directory, with micromamba.
#
#   fetch.sh DIRECTORY
set -eu

for major in 13 14 15 16; do
  [ -d "$1/gcc-$major" ] ||
    micromamba create --yes --quiet --prefix "$(realpath -m "$1")/gcc-$major" \
      --override-channels --channel conda-forge {gxx,gfortran}_impl_linux-64="$major"
done
