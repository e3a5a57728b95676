# SPDX-License-Identifier: GPL-3.0-or-later
sidecheck_so_SOURCES += plugin/model/cfg/frequency.cc
sidecheck_so_SOURCES += plugin/model/cfg/layout.cc
sidecheck_so_SOURCES += plugin/model/cfg/tail-calls.cc
