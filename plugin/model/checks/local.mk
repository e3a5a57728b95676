# SPDX-License-Identifier: GPL-3.0-or-later
sidecheck_so_SOURCES += plugin/model/checks/check.cc
sidecheck_so_SOURCES += plugin/model/checks/evidence.cc
sidecheck_so_SOURCES += plugin/model/checks/failure-path.cc
sidecheck_so_SOURCES += plugin/model/checks/handler.cc
sidecheck_so_SOURCES += plugin/model/checks/kinds.cc
sidecheck_so_SOURCES += plugin/model/checks/locations.cc
