# SPDX-License-Identifier: GPL-3.0-or-later
# CC="sidecheck gcc" CXX="sidecheck g++" meson setup build
project('example', 'c', 'cpp', default_options: ['optimization=2'])

math = meson.get_compiler('c').find_library('m')
series = library('series', 'series.c', dependencies: math)
executable('example', 'main.cc', link_with: series)
