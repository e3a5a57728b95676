# SPDX-License-Identifier: GPL-3.0-or-later
sidecheck_so_SOURCES += plugin/model/effects/effects.cc
sidecheck_so_SOURCES += plugin/model/effects/known-calls.cc
sidecheck_so_SOURCES += plugin/model/effects/library.cc
sidecheck_so_SOURCES += plugin/model/effects/recursion.cc
sidecheck_so_SOURCES += plugin/model/effects/summary.cc
