# SPDX-License-Identifier: GPL-3.0-or-later
sidecheck_so_SOURCES += plugin/model/memory/accesses.cc
sidecheck_so_SOURCES += plugin/model/memory/address-ranges.cc
sidecheck_so_SOURCES += plugin/model/memory/address.cc
sidecheck_so_SOURCES += plugin/model/memory/anticipation.cc
sidecheck_so_SOURCES += plugin/model/memory/dereferenceability.cc
sidecheck_so_SOURCES += plugin/model/memory/footprint.cc
sidecheck_so_SOURCES += plugin/model/memory/scope.cc
