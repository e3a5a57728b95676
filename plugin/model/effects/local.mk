# SPDX-License-Identifier: GPL-3.0-or-later
sidecheck_so_SOURCES += plugin/model/effects/call-graph.cc
sidecheck_so_SOURCES += plugin/model/effects/effects.cc
sidecheck_so_SOURCES += plugin/model/effects/known-calls.cc
sidecheck_so_SOURCES += plugin/model/effects/summary.cc
