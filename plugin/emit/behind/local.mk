# SPDX-License-Identifier: GPL-3.0-or-later
sidecheck_so_SOURCES += plugin/emit/behind/copies.cc
sidecheck_so_SOURCES += plugin/emit/behind/emit.cc
sidecheck_so_SOURCES += plugin/emit/behind/job.cc
sidecheck_so_SOURCES += plugin/emit/behind/parts.cc
sidecheck_so_SOURCES += plugin/emit/behind/settle.cc
sidecheck_so_SOURCES += plugin/emit/behind/site.cc
sidecheck_so_SOURCES += plugin/emit/behind/strip.cc
