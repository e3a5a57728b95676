# SPDX-License-Identifier: GPL-3.0-or-later
sidecheck_so_SOURCES += plugin/emit/count/census.cc
sidecheck_so_SOURCES += plugin/emit/count/counters.cc
